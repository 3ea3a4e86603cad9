import Foundation

/// A certificate chain and its private key, as the PEM text that the server library reads.
final class Certificate {
    let chain: UnsafeMutablePointer<CChar>
    let key: UnsafeMutablePointer<CChar>
    /// The error for when the server library does not take them.
    let refusal: GalleryError

    init(chain chainFile: URL, key keyFile: URL) throws {
        let chainText = try Self.text(of: chainFile, holding: "CERTIFICATE")
        let keyText = try Self.text(of: keyFile, holding: "PRIVATE KEY")
        chain = strdup(chainText)
        key = strdup(keyText)
        refusal = GalleryError(
            "cannot use the certificate \(chainFile.path) with the key \(keyFile.path): they do not belong together, "
                + "or the key has a passphrase")
    }

    deinit {
        free(chain)
        free(key)
    }

    private static func text(of file: URL, holding label: String) throws -> String {
        guard let data = FileManager.default.contents(atPath: file.path) else {
            throw GalleryError("cannot read \(file.path): \(String(cString: strerror(errno)))")
        }
        let text = String(decoding: data, as: UTF8.self)
        guard text.contains("\(label)-----") else {
            throw GalleryError("\(file.path) has no \(label.lowercased()) in PEM form")
        }
        return text
    }
}
