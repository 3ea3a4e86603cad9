internal import CPhotosArchive
internal import CPhotosZlib
import Foundation
import PhotosCore

/// Reads a zip, tar or tgz file from its first member to its last. It belongs to one thread at a time.
package final class ArchiveReader {
    package struct Member: Sendable {
        /// As the archive spells it. It is never used as a path on disk.
        package let path: String
        package let size: Int
        package let modified: Date?
        /// False for a link or a device.
        package let isFile: Bool
    }

    /// How far the members that were read before a failure can be trusted.
    package enum Integrity: Sendable {
        /// Each member of a zip has its own checksum, and a plain tar has none to fail.
        case unaffected
        /// A tgz has one checksum at its end, which was not reached.
        case unchecked
        /// Some byte of a tgz is wrong, and it may be in any member.
        case corrupt
    }

    private let calls: photos_archive_calls
    private let handle: OpaquePointer
    private let file: File
    private let gzip: GzipStream?
    private let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 256 << 10, alignment: 64)
    /// The most bytes that the archive may unpack to. Pictures hardly compress, so an archive that expands far more was
    /// built to fill a disk.
    private let expansionLimit: Int
    private var statedBytes = 0
    private var unpackedBytes = 0

    /// libarchive converts names to the thread's locale, and drops those that do not fit.
    nonisolated(unsafe) private static let utf8Locale = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)

    package init(_ file: File) throws {
        guard let loaded = photos_load_archive() else {
            throw PhotoError(.internalError, "libarchive is not installed: add libarchive13, or unpack the archive")
        }
        calls = loaded.pointee
        expansionLimit = (256 << 20) + 100 * (try file.status().size)
        guard let handle = calls.read_new() else { throw PhotoError(.internalError, "out of memory") }
        self.handle = handle
        self.file = file
        gzip = (try? file.read(count: 2, at: 0)) == [0x1F, 0x8B] ? GzipStream(file) : nil
        _ = calls.read_support_format_zip(handle)
        _ = calls.read_support_format_tar(handle)
        let status =
            if let gzip {
                calls.read_open(handle, Unmanaged.passUnretained(gzip).toOpaque(), nil, GzipStream.supply, nil)
            } else {
                calls.read_open_fd(handle, file.descriptor, 64 << 10)
            }
        guard status == ARCHIVE_OK else { throw failure }
    }

    deinit {
        _ = calls.read_free(handle)
        buffer.deallocate()
    }

    /// Advances to the next member that is not a folder. Returns nil after the last.
    package func nextMember() throws -> Member? {
        let previousLocale = uselocale(Self.utf8Locale)
        defer { uselocale(previousLocale) }
        while true {
            var entry: OpaquePointer?
            let status = calls.read_next_header(handle, &entry)
            if status == ARCHIVE_EOF {
                guard gzip?.verifyRemainder(within: expansionLimit) != false else { throw failure }
                return nil
            }
            guard status == ARCHIVE_OK || status == ARCHIVE_WARN, let entry else { throw failure }
            statedBytes += min(Int(max(0, calls.entry_size(entry))), expansionLimit + 1)
            try checkExpansion()
            if calls.entry_filetype(entry) == S_IFDIR { continue }
            let bytes = calls.entry_pathname(entry).map(FilePath.init(cString:)) ?? ""
            let seconds = calls.entry_mtime(entry)
            return Member(
                path: bytes.description, size: Int(max(0, calls.entry_size(entry))),
                modified: seconds > 0 ? Date(timeIntervalSince1970: Double(seconds)) : nil,
                isFile: calls.entry_filetype(entry) == S_IFREG && calls.entry_hardlink(entry) == nil)
        }
    }

    /// More of the present member, valid until the next call. Nil at its end.
    package func nextChunk() throws -> UnsafeRawBufferPointer? {
        let count = calls.read_data(handle, buffer.baseAddress, buffer.count)
        guard count >= 0 else { throw failure }
        unpackedBytes += count
        try checkExpansion()
        return count == 0 ? nil : UnsafeRawBufferPointer(rebasing: buffer[..<count])
    }

    /// The start of the present member.
    package func read(upTo limit: Int) throws -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count < limit, let chunk = try nextChunk() { bytes += chunk.prefix(limit - bytes.count) }
        return bytes
    }

    /// Says how far the members read so far can be trusted, after a failure. It unpacks the rest of a tgz to reach the
    /// checksum.
    package func integrityAfterFailure() -> Integrity {
        guard let gzip else { return .unaffected }
        if gzip.verifyRemainder(within: expansionLimit) { return .unaffected }
        return gzip.fault == .corrupt ? .corrupt : .unchecked
    }

    private func checkExpansion() throws {
        guard max(statedBytes, unpackedBytes) > expansionLimit else { return }
        throw PhotoError(
            .limitExceeded, "the archive unpacks to over 100 times its size. If you trust it, unpack it yourself")
    }

    private var failure: PhotoError {
        let cause =
            gzip?.fault?.rawValue ?? calls.error_string(handle).map { String(cString: $0) } ?? "it cannot be read"
        return PhotoError(
            .invalidResource, "the archive is damaged: \(cause.trimmingCharacters(in: .whitespacesAndNewlines))")
    }
}

/// zlib unpacks a tgz, since libarchive does not compare its checksum.
private final class GzipStream {
    enum Fault: String {
        case cutShort = "it is cut short"
        case corrupt = "its bytes do not unpack, or do not match their checksum"
        case endless = "it goes on far beyond its last file"
    }

    private(set) var fault: Fault?
    private var unpackedBytes = 0
    private let stream: gzFile?
    private let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 256 << 10, alignment: 64)

    /// The callback through which libarchive reads the unpacked bytes.
    static let supply:
        @convention(c) (OpaquePointer?, UnsafeMutableRawPointer?, UnsafeMutablePointer<UnsafeRawPointer?>?) -> Int = {
            _, context, start in
            guard let context else { return -1 }
            let gzip = Unmanaged<GzipStream>.fromOpaque(context).takeUnretainedValue()
            start?.pointee = UnsafeRawPointer(gzip.buffer.baseAddress)
            return gzip.fill()
        }

    init(_ file: File) {
        stream = gzdopen(fcntl(file.descriptor, F_DUPFD_CLOEXEC, 0), "rb")
        gzbuffer(stream, 128 << 10)
    }

    deinit {
        gzclose(stream)
        buffer.deallocate()
    }

    /// Unpacks the rest of the stream to reach the checksum after the last member, and returns whether all was intact.
    /// More than `limit` bytes in all count as a fault.
    func verifyRemainder(within limit: Int) -> Bool {
        while fault == nil, fill() > 0 {
            if unpackedBytes > limit { fault = .endless }
        }
        return fault == nil
    }

    /// Unpacks the next piece into the buffer, and returns its length: 0 at the end, and -1 after a fault.
    private func fill() -> Int {
        let count = Int(gzread(stream, buffer.baseAddress, UInt32(buffer.count)))
        unpackedBytes += max(0, count)
        guard count <= 0 else { return count }
        var code = Z_OK
        _ = gzerror(stream, &code)
        guard code != Z_OK || count < 0 else { return 0 }
        fault = code == Z_BUF_ERROR ? .cutShort : .corrupt
        return -1
    }
}
