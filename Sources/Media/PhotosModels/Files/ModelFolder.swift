import Foundation
import PhotosCore

/// The folder in which a person's models are installed. All their libraries share it.
///
/// Each model has a folder named after its version, which appears whole or not at all.
package struct ModelFolder: Sendable, Hashable {
    /// Lists the SHA-256 of each installed file, as `sha256sum` does.
    static let checksumsName = "SHA256SUMS"

    package let root: FilePath

    package init(root: FilePath) { self.root = root }

    /// `PHOTOKIT_MODELS`, or else `photokit/models` in the person's data folder.
    package static var standard: ModelFolder {
        ModelFolder(root: FilePath(variable: "PHOTOKIT_MODELS") ?? .userData / "photokit/models")
    }

    func folder(of kind: ModelKind) -> FilePath { root / kind.version }

    package func isInstalled(_ kind: ModelKind) -> Bool { installationDate(of: kind) != nil }

    package func installationDate(of kind: ModelKind) -> Date? {
        try? FileSystem().status(of: folder(of: kind) / Self.checksumsName).modified
    }

    /// Opens one of a model's files, after a check of its hash. A changed weight would give wrong results in silence.
    func open(_ name: String, of kind: ModelKind) throws -> File {
        guard isInstalled(kind) else { throw MissingModel(kind: kind) }
        let path = folder(of: kind) / name
        guard try FileSystem().isPresent(path) else { throw DamagedModel(path: path, cause: "it is missing") }
        let file = try FileSystem().open(path)
        guard try checksums(of: kind)[name] == SHA256.hash(file).hash.description else {
            throw DamagedModel(path: path, cause: "its checksum is wrong")
        }
        return file
    }

    /// Throws unless a model is installed and all its files are sound.
    package func verify(_ kind: ModelKind) throws {
        for name in kind.installedNames { _ = try open(name, of: kind) }
    }

    private func checksums(of kind: ModelKind) throws -> [String: String] {
        let text = String(
            decoding: try FileSystem().open(folder(of: kind) / Self.checksumsName).readAll(), as: UTF8.self)
        var checksums: [String: String] = [:]
        for line in text.split(separator: "\n") {
            let words = line.split(separator: " ").map(String.init)
            if words.count == 2 { checksums[words[1]] = words[0] }
        }
        return checksums
    }
}

/// An installed file of a model is not as it was written.
package struct DamagedModel: Error, CustomStringConvertible {
    let path: FilePath
    let cause: String

    package var description: String {
        "the model file \(path) is damaged: \(cause). Run `photokit models install` again"
    }
}

extension ModelKind {
    /// The files of the installed model.
    var installedNames: [String] {
        switch self {
        case .content:
            [
                PictureModel.networkName, DescriptionModel.networkName, DescriptionModel.tokenizerName,
                DescriptionModel.tokenTableName,
            ]
        case .faces: [FaceModel.detectorName, FaceModel.describerName]
        case .text: [TextModel.detectorName, TextModel.readerName]
        }
    }
}
