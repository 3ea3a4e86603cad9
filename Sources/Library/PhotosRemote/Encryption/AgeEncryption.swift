import Foundation
import PhotosCore

/// How age cuts a payload into chunks. Each is sealed by itself, with its number and whether it is the last.
enum AgeChunk {
    static let size = 64 << 10
    static let sealedSize = size + Primitives.tagSize

    /// An empty payload has one empty chunk.
    static func count(forPlainBytes byteCount: Int) -> Int { max(1, (byteCount + size - 1) / size) }

    /// How many bytes a payload of this length holds.
    static func plainByteCount(ofPayload byteCount: Int) -> Int {
        max(0, byteCount - (byteCount + sealedSize - 1) / sealedSize * Primitives.tagSize)
    }

    static func nonce(of index: Int, isLast: Bool) -> [UInt8] {
        [0, 0, 0] + withUnsafeBytes(of: UInt64(index).bigEndian, Array.init) + [isLast ? 1 : 0]
    }
}

/// The encrypted form of a body, of which any part can be read at any time, as an upload with retries needs.
final class AgeEncryption: Sendable {
    /// A body up to this size is encrypted once, into memory. A larger one is encrypted again as it is sent.
    private static let largestInMemory = 8 << 20

    let byteCount: Int
    private let plain: ObjectBody
    private let header: [UInt8]
    private let cipher: Primitives.Cipher
    private let chunkCount: Int
    /// The tag of each chunk, as it was first sealed. A file may change while it is sent, and other bytes must never
    /// leave under the same key and nonce.
    private let tags = Locked<[UInt8]>([])
    /// The chunk that was sealed last, since reads seldom end where chunks do.
    private let latest = Locked<(index: Int, sealed: Data)?>(nil)

    init(of plain: ObjectBody, to key: some AgeKey) throws {
        let fileKey = Primitives.randomBytes(AgeHeader.fileKeySize)
        let header = try AgeHeader(key.wrap(fileKey: fileKey), fileKey: fileKey)
        self.plain = plain
        self.header = header.bytes
        cipher = try header.payloadCipher(fileKey: fileKey)
        chunkCount = AgeChunk.count(forPlainBytes: plain.byteCount)
        byteCount = header.bytes.count + plain.byteCount + chunkCount * Primitives.tagSize
    }

    /// Returns the whole file. Throws if the plain bytes do not have their hash.
    func readAll() throws -> Data {
        var file = Data(capacity: byteCount)
        try sealAll { file.append($0) }
        return file
    }

    /// Returns the file as a body with its own hash. Throws if the plain bytes do not have theirs.
    func body() throws -> ObjectBody {
        guard byteCount > Self.largestInMemory else { return try ObjectBody(readAll()) }
        let hasher = try SHA256()
        try sealAll { try $0.withUnsafeBytes(hasher.update) }
        return ObjectBody(byteCount: byteCount, hash: try hasher.finish()) { try self.read(into: $0, at: $1) }
    }

    /// Passes on the header and each sealed chunk, notes their tags, and checks the hash of the plain bytes.
    private func sealAll(_ receive: (Data) throws -> Void) throws {
        let hasher = try SHA256()
        try receive(Data(header))
        for index in 0..<chunkCount {
            let sealed = try seal(chunk: index, showing: hasher.update)
            // Without the type, Swift would choose the `suffix` that walks through every byte.
            let tag: Data = sealed.suffix(Primitives.tagSize)
            tags.withLock { $0 += tag }
            try receive(sealed)
        }
        guard try hasher.finish() == plain.hash else { throw changedFileError }
    }

    private func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
        var filled = 0
        while filled < buffer.count, offset + filled < byteCount {
            let position = offset + filled - header.count
            let piece =
                position < 0
                ? Data(header.suffix(-position))
                : try resealed(chunk: position / AgeChunk.sealedSize).dropFirst(position % AgeChunk.sealedSize)
            let room = UnsafeMutableRawBufferPointer(rebasing: buffer[filled...])
            filled += piece.prefix(room.count).copyBytes(to: room)
        }
        return filled
    }

    /// Seals a chunk again. Throws if that gives other bytes than at first.
    private func resealed(chunk index: Int) throws -> Data {
        if let known = latest.current, known.index == index { return known.sealed }
        let sealed = try seal(chunk: index) { _ in }
        let firstTag = tags.withLock { Array($0.dropFirst(index * Primitives.tagSize).prefix(Primitives.tagSize)) }
        let tag: Data = sealed.suffix(Primitives.tagSize)
        guard tag.elementsEqual(firstTag) else { throw changedFileError }
        latest.withLock { $0 = (index, sealed) }
        return sealed
    }

    /// Reads one chunk, shows its plain bytes to `visit`, and seals it.
    private func seal(chunk index: Int, showing visit: (UnsafeRawBufferPointer) throws -> Void) throws -> Data {
        let count = min(AgeChunk.size, plain.byteCount - index * AgeChunk.size)
        var sealed = Data(count: count + Primitives.tagSize)
        try sealed.withUnsafeMutableBytes { buffer in
            let message = UnsafeMutableRawBufferPointer(rebasing: buffer[..<count])
            try plain.fill(message, at: index * AgeChunk.size)
            try visit(UnsafeRawBufferPointer(message))
            let nonce = AgeChunk.nonce(of: index, isLast: index == chunkCount - 1)
            try cipher.seal(UnsafeRawBufferPointer(message), nonce: nonce, into: buffer)
        }
        return sealed
    }

    private var changedFileError: StoreError {
        StoreError(.corrupt, "the file no longer has the checksum \(plain.hash)")
    }
}
