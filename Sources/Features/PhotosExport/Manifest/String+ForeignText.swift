import Foundation
import PhotosCore
import PhotosFormats

// Text from another program.
extension String {
    /// The same at every import, so that a second one finds what the first made.
    package static func uuid(derivedFrom text: String) throws -> String {
        var bytes = try SHA256.hash(Array(text.utf8)).bytes
        // These bits mark a UUID of version 8, as RFC 9562 defines it.
        bytes[6] = bytes[6] & 0x0F | 0x80
        bytes[8] = bytes[8] & 0x3F | 0x80
        return bytes.withUnsafeBytes { UUID(uuid: $0.loadUnaligned(as: uuid_t.self)) }.uuidString
    }

    /// Identifiers become names of files, so one that is not a UUID is replaced.
    package static func uuid(stated text: String) throws -> String {
        try UUID(uuidString: text)?.uuidString ?? uuid(derivedFrom: text)
    }

    /// A name from a database or JSON, as one component of a path.
    package var asFileName: String {
        let name = String(UnicodeScalarView(unicodeScalars.map { $0 == "/" || $0 == "\0" ? "_" : $0 }))
        return ["", ".", ".."].contains(name) ? "_" + name : name
    }

    /// Nil when a path from a database or JSON would lead out of its folder.
    package var asInnerPath: FilePath? {
        let parts = utf8.split(separator: UInt8(ascii: "/"))
        let isInner = utf8.first != UInt8(ascii: "/") && !utf8.contains(0) && !parts.isEmpty
        return isInner && !parts.contains { $0.elementsEqual("..".utf8) } ? FilePath(self) : nil
    }
}
