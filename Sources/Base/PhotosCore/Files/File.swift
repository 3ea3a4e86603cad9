internal import CPhotosSystem
import Foundation
import Synchronization

/// An open file, closed when the last reference goes. Reads name their offset, so threads can share one.
package final class File: Sendable {
    package let descriptor: Int32
    /// The name it was opened by, for messages.
    package let path: FilePath
    private let system: FileSystem
    private let hasExclusiveLock = Atomic(false)

    package init(adopting descriptor: Int32, path: FilePath, system: FileSystem = FileSystem()) {
        self.descriptor = descriptor
        self.path = path
        self.system = system
    }

    deinit {
        // A child process that is just being started has a copy of every descriptor, and would keep the lock a moment
        // longer.
        if hasExclusiveLock.load(ordering: .relaxed) { unlock() }
        close(descriptor)
    }

    package func status() throws(FileError) -> FileStatus {
        var raw = stat()
        try system.call(.inspect, path) { fstat(descriptor, &raw) }
        return FileStatus(raw)
    }

    /// The status of an entry in this folder, without making the kernel resolve the whole path. A link is not followed.
    package func status(of child: FilePath) throws(FileError) -> FileStatus {
        var raw = stat()
        try system.call(.inspect, child) { child.withCString { fstatat(descriptor, $0, &raw, AT_SYMLINK_NOFOLLOW) } }
        return FileStatus(raw)
    }

    /// Fills `buffer` and returns the count, which is short only at the end of the file.
    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws(FileError) -> Int {
        var filled = 0
        while filled < buffer.count {
            let count = try system.call(.read, path) {
                pread(descriptor, buffer.baseAddress! + filled, buffer.count - filled, offset + filled)
            }
            if count == 0 { break }
            filled += count
        }
        return filled
    }

    /// Reads up to `count` bytes: fewer only at the end of the file.
    package func read(count: Int, at offset: Int) throws -> [UInt8] {
        // With no capacity, Swift writes the count into the empty array that all threads share.
        guard count != 0 else { return [] }
        return try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            filled = try read(into: UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: count), at: offset)
        }
    }

    package func readAll() throws -> Data {
        var data = Data(count: try status().size)
        data.count = try data.withUnsafeMutableBytes { try read(into: $0, at: 0) }
        return data
    }

    package func write(_ bytes: UnsafeRawBufferPointer, at offset: Int) throws(FileError) {
        var written = 0
        while written < bytes.count {
            written += try system.call(.write, path) {
                pwrite(descriptor, bytes.baseAddress! + written, bytes.count - written, offset + written)
            }
        }
    }

    package func write(_ bytes: some ContiguousBytes, at offset: Int) throws {
        try bytes.withUnsafeBytes { try write($0, at: offset) }
    }

    /// Takes room on the disk for the first `count` bytes.
    func allocate(_ count: Int) throws(FileError) {
        try system.call(.write, path) {
            errno = posix_fallocate(descriptor, 0, count)
            return errno == 0 ? 0 : -1
        }
    }

    /// Truncates the file to no bytes.
    func removeContents() throws(FileError) { try system.call(.remove, path) { ftruncate(descriptor, 0) } }

    /// Shares the blocks of `source` in place of a copy. False where the file system cannot.
    package func reflink(from source: File) -> Bool { photos_reflink(source.descriptor, descriptor) == 0 }

    /// Asks the kernel to start writing the file to disk, so that a later ``sync()`` finds little left to do.
    package func startWriteback() { _ = photos_start_writeback(descriptor) }

    /// Waits until the file's changes have reached the disk.
    package func sync() throws(FileError) { try system.call(.sync, path) { fsync(descriptor) } }

    /// Waits for the exclusive lock. The kernel releases it if the process dies.
    package func lock() throws(FileError) {
        try system.call(.lock, path) { flock(descriptor, LOCK_EX) }
        hasExclusiveLock.store(true, ordering: .relaxed)
    }

    /// Waits until nobody has the exclusive lock, and keeps others from taking it while this file is open.
    package func shareLock() {
        while flock(descriptor, LOCK_SH) != 0, errno == EINTR {}
        hasExclusiveLock.store(false, ordering: .relaxed)
    }

    /// Takes the exclusive lock if that needs no waiting, and returns whether it did.
    package func tryLock() -> Bool {
        guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 else { return false }
        hasExclusiveLock.store(true, ordering: .relaxed)
        return true
    }

    package func unlock() {
        hasExclusiveLock.store(false, ordering: .relaxed)
        flock(descriptor, LOCK_UN)
    }
}
