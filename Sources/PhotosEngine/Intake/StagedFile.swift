import Foundation
import PhotosCatalog
import PhotosCore
import PhotosFormats

/// A hashed copy of some bytes, on its way into the library. Unless it is committed, it goes with the last reference.
package final class StagedFile: Sendable {
    /// The name that its resource will have.
    package let name: String
    package let hash: ContentHash
    package let byteCount: Int
    /// The source's modification time, if it was a file.
    package let modified: Date?
    /// Valid until the commit.
    package let path: FilePath

    /// Nil when `path` is someone else's file, which is only being looked at.
    let folder: StagingFolder?
    /// A commit records `path` as the place of the bytes, and makes no copy.
    package let isReference: Bool
    /// What decides its place among the originals, once it has been examined.
    let filing = Locked<(format: FileFormat, clock: ClockTime)?>(nil)
    private let files: FileSystem

    init(
        name: String, content: (hash: ContentHash, byteCount: Int), modified: Date?, path: FilePath,
        folder: StagingFolder?, files: FileSystem, isReference: Bool = false
    ) {
        self.isReference = isReference
        (self.name, self.modified, self.path, self.folder, self.files) = (name, modified, path, folder, files)
        (hash, byteCount) = content
    }

    deinit { if folder != nil { try? files.remove(path) } }

    /// The copy is not kept open, so that one change can stage more files than a process may have open.
    package func open() throws -> File { try files.open(path) }

    /// A new path such as `originals/2024/05/IMG_0412-k3x9q2m7ab.HEIC`, relative to the library.
    func freshPath(now: Date) -> FilePath {
        let filing = filing.current
        let clock = filing?.clock ?? ClockTime(secondsSince1970: now.timeIntervalSince1970)
        let parts = FileName(name)
        var suffix = Self.portable(parts.fileExtension, byteLimit: 16)
        // Some RAW families cannot be told apart by content, so among those the name is believed.
        if let format = filing?.format, case let named = FileFormat(fileExtension: suffix), named != format,
            !(format.isRAW && named?.isRAW == true)
        {
            suffix = format.preferredExtension
        }
        let stem = Self.portable(parts.stem, byteLimit: 120).drop { ".- ".contains($0) }
        let random = String((0..<10).compactMap { _ in "0123456789abcdefghjkmnpqrstvwxyz".randomElement() })
        let month = String(format: "%04d/%02d", clock.year, clock.month)
        return FilePath(
            "\(LibraryLayout.originalsName)/\(month)/\(stem.isEmpty ? "file" : stem)-\(random)\(suffix.isEmpty ? "" : ".")\(suffix)"
        )
    }

    /// Text that is safe in a name on any disk that the library may be copied to.
    private static func portable(_ text: String, byteLimit: Int) -> String {
        var result = ""
        for scalar in text.unicodeScalars {
            guard result.utf8.count + scalar.utf8.count <= byteLimit else { break }
            let isUnsafe =
                scalar.properties.generalCategory == .control || "/\\:*?\"<>|".unicodeScalars.contains(scalar)
            result.unicodeScalars.append(isUnsafe ? "_" : scalar)
        }
        return result
    }
}

/// A file's name, split at its last dot.
package struct FileName: Sendable {
    package let stem: String
    package let fileExtension: String

    package init(_ name: String) {
        let bytes = name.utf8
        guard let dot = bytes.lastIndex(of: UInt8(ascii: ".")), dot != bytes.startIndex else {
            (stem, fileExtension) = (name, "")
            return
        }
        stem = String(decoding: bytes[..<dot], as: UTF8.self)
        fileExtension = String(decoding: bytes[dot...].dropFirst(), as: UTF8.self)
    }

    /// Equal for the files of one shot. Pixel phones end theirs in `.RAW-01.COVER` and `.RAW-02.ORIGINAL`.
    package var pairingKey: String {
        let key = stem.folded
        return key.utf8.contains(UInt8(ascii: ".")) ? key.components(separatedBy: ".raw-")[0] : key
    }
}

extension String {
    /// Composed and in lower case. A rescan does this for every name, and most are ASCII.
    package var folded: String {
        var text = self
        let ascii = text.withUTF8 { bytes -> String? in
            guard bytes.allSatisfy({ $0 < 0x80 }) else { return nil }
            return String(unsafeUninitializedCapacity: bytes.count) { lower in
                for index in 0..<bytes.count {
                    lower[index] = bytes[index] &- 65 < 26 ? bytes[index] | 32 : bytes[index]
                }
                return bytes.count
            }
        }
        return ascii ?? precomposedStringWithCanonicalMapping.lowercased()
    }
}
