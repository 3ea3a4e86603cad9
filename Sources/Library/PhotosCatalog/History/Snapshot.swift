internal import CPhotosSystem
import PhotosCore

/// A state of the catalog that stays readable while this object lives. It holds no transaction open.
package final class Snapshot: Sendable {
    package let catalog: Catalog
    package let sequence: Int

    init(catalog: Catalog, sequence: Int) throws {
        try catalog.leases.take(sequence)
        self.catalog = catalog
        self.sequence = sequence
    }

    deinit { catalog.leases.release(sequence) }
}

/// Tells other processes which states are still in use. A state is held by a shared lock on one byte of an empty file,
/// at the offset of its sequence number.
///
/// The kernel drops the locks of a process that dies, so there is nothing to clean up.
final class Leases: Sendable {
    private let path: FilePath
    private let files: FileSystem
    private let state = Locked<(file: File?, holders: [Int: Int])>((nil, [:]))

    init(path: FilePath, files: FileSystem) {
        self.path = path
        self.files = files
    }

    /// Adds a holder of a revision. The first holder takes a shared lock, which other processes can see.
    func take(_ sequence: Int) throws {
        try state.withLock { state in
            if state.holders[sequence] == nil, let file = try state.file ?? openFile() {
                state.file = file
                try files.call(.lock, path) { photos_share_byte(file.descriptor, Int64(sequence), 1) }
            }
            state.holders[sequence, default: 0] += 1
        }
    }

    /// Removes a holder of a revision. The last holder gives up the lock.
    func release(_ sequence: Int) {
        state.withLock { state in
            state.holders[sequence, default: 1] -= 1
            guard state.holders[sequence] == 0 else { return }
            state.holders[sequence] = nil
            if let file = state.file { _ = photos_share_byte(file.descriptor, Int64(sequence), 0) }
        }
    }

    /// Opens the lease file, read-only if need be, since a shared lock needs no permission to write. Nil where the file
    /// cannot even be made, and reading then goes on without leases.
    private func openFile() throws -> File? {
        do { return try files.openOrCreate(path) } catch {
            guard error.isRefusal || error.isDiskFull else { throw error }
            return try? files.open(path)
        }
    }

    /// Returns the oldest state that any process holds, or `limit` if none is older.
    func oldest(below limit: Int) throws -> Int {
        // A second open file sees this process's own locks too.
        let file = try files.openOrCreate(path)
        var oldest = limit
        while true {
            let found = Int(try files.call(.lock, path) { photos_find_locked_byte(file.descriptor, Int64(oldest)) })
            if found >= oldest { return oldest }
            oldest = found
        }
    }
}
