import Foundation

extension String {
    /// Derives a UUID from the hash of some text. It is the same every time, so a second import finds what the first
    /// made.
    package static func uuid(derivedFrom text: String) throws -> String {
        var bytes = try SHA256.hash(Array(text.utf8)).bytes
        // These bits mark a UUID of version 8, as RFC 9562 defines it.
        bytes[6] = bytes[6] & 0x0F | 0x80
        bytes[8] = bytes[8] & 0x3F | 0x80
        return bytes.withUnsafeBytes { UUID(uuid: $0.loadUnaligned(as: uuid_t.self)) }.uuidString
    }
}
