import Foundation

/// Decrypts a file of age as its bytes arrive, in constant memory. No byte is passed on before it is authenticated.
/// It belongs to one thread.
final class AgeDecryption {
    typealias Receiver = (UnsafeRawBufferPointer) throws -> Void

    private let key: any AgeKey
    private var start: [UInt8] = []
    private var cipher: Primitives.Cipher?
    /// Nil until the whole header has arrived.
    private(set) var headerByteCount: Int?
    private var chunkIndex = 0
    private var hasSkipped = false
    /// A chunk waits here until it is known whether another follows.
    private let chunk = UnsafeMutableRawBufferPointer.allocate(byteCount: AgeChunk.sealedSize, alignment: 64)
    private var filled = 0

    init(key: any AgeKey) { self.key = key }

    deinit { chunk.deallocate() }

    /// Takes the file's next bytes, and passes on the chunks that they complete.
    func take(_ bytes: UnsafeRawBufferPointer, receive: Receiver) throws {
        guard cipher == nil else { return try takePayload(bytes, receive: receive) }
        start += bytes
        guard let header = try AgeHeader(atStartOf: start) else { return }
        cipher = try header.payloadCipher(fileKey: key.fileKey(in: header))
        headerByteCount = header.bytes.count
        try start[header.bytes.count...].withUnsafeBytes { try takePayload($0, receive: receive) }
        start = []
    }

    /// Goes on at the start of another chunk, once the header has arrived.
    func skip(toChunk index: Int) {
        chunkIndex = index
        filled = 0
        hasSkipped = true
    }

    /// Passes on the last chunk. Throws if the file was cut short.
    func finish(receive: Receiver) throws {
        guard cipher != nil else { throw StoreError(.corrupt, "it does not start as a file of age does") }
        // A reader may ask for a range that lies past the end.
        if hasSkipped, filled == 0 { return }
        guard filled > Primitives.tagSize || chunkIndex == 0 else { throw Self.alteredError }
        try openChunk(isLast: true, receive: receive)
    }

    private func takePayload(_ bytes: UnsafeRawBufferPointer, receive: Receiver) throws {
        var rest = bytes[...]
        while !rest.isEmpty {
            if filled == chunk.count { try openChunk(isLast: false, receive: receive) }
            let piece = UnsafeRawBufferPointer(rebasing: rest.prefix(chunk.count - filled))
            UnsafeMutableRawBufferPointer(rebasing: chunk[filled...]).copyMemory(from: piece)
            filled += piece.count
            rest = rest.dropFirst(piece.count)
        }
    }

    /// Decrypts the waiting chunk in place, and passes it on.
    private func openChunk(isLast: Bool, receive: Receiver) throws {
        let sealed = UnsafeRawBufferPointer(rebasing: chunk[..<filled])
        guard cipher?.open(sealed, nonce: AgeChunk.nonce(of: chunkIndex, isLast: isLast), into: chunk) == true else {
            throw Self.alteredError
        }
        chunkIndex += 1
        filled = 0
        try receive(UnsafeRawBufferPointer(rebasing: sealed.dropLast(Primitives.tagSize)))
    }

    private static let alteredError = StoreError(.corrupt, "it has been altered or cut short")
}
