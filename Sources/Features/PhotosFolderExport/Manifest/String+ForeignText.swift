import Foundation
import PhotosCore
import PhotosFormats

// Text from another program.
extension String {
    /// The UUID that a source states. Identifiers become names of files, so text that is not a UUID is replaced by one
    /// derived from it.
    package static func uuid(stated text: String) throws -> String {
        try UUID(uuidString: text)?.uuidString ?? uuid(derivedFrom: text)
    }

    /// A name from a database or JSON, as one component of a path.
    package var asFileName: String {
        let name = String(UnicodeScalarView(unicodeScalars.map { $0 == "/" || $0 == "\0" ? "_" : $0 }))
        return ["", ".", ".."].contains(name) ? "_" + name : name
    }

    /// A path from a database or JSON, as a path relative to its folder. Nil if it would lead out of that folder.
    package var asInnerPath: FilePath? {
        let parts = utf8.split(separator: UInt8(ascii: "/"))
        let isInner = utf8.first != UInt8(ascii: "/") && !utf8.contains(0) && !parts.isEmpty
        return isInner && !parts.contains { $0.elementsEqual("..".utf8) } ? FilePath(self) : nil
    }
}
