internal import CPhotosZlib

extension [UInt8] {
    private static let largestInflated = 16 << 20

    /// Decompresses a zlib stream of metadata. Its header and checksum are ignored, so that a wrong one does not lose
    /// the data.
    package func inflated() throws -> [UInt8] {
        var stream = z_stream()
        // zlib keeps the stream's address.
        return try withUnsafeMutablePointer(to: &stream) { stream in
            guard inflateInit2_(stream, -MAX_WBITS, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
                throw FormatError("zlib cannot start")
            }
            defer { inflateEnd(stream) }
            return try dropFirst(2).withUnsafeBufferPointer { input in
                stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                stream.pointee.avail_in = UInt32(clamping: input.count)
                return try Self.drain(stream)
            }
        }
    }

    /// Inflates a zlib stream to its end. Throws if it is damaged, cut off or too large.
    private static func drain(_ stream: z_streamp) throws -> [UInt8] {
        var output = [UInt8]()
        var status = Z_OK
        while status == Z_OK {
            guard output.count < largestInflated else { throw FormatError("compressed metadata is too large") }
            withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 16 << 10) { chunk in
                stream.pointee.next_out = chunk.baseAddress
                stream.pointee.avail_out = UInt32(chunk.count)
                status = inflate(stream, Z_NO_FLUSH)
                output += chunk.dropLast(Int(stream.pointee.avail_out))
            }
        }
        if status == Z_STREAM_END { return output }
        throw status == Z_BUF_ERROR ? FormatError.truncated : FormatError("compressed data is damaged")
    }
}
