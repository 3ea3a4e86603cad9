import Foundation

/// Keeps room on a library's disk, because deleting photos needs room too.
///
/// New files must leave a margin free. That does not stop other programs from filling the disk, so a file of zeros
/// holds some blocks as well, and gives them up to a write that needs them.
package struct DiskReserve: Sendable {
    private static let megabyte = 1 << 20
    private static let largestSize = 256 * megabyte

    private let path: FilePath
    private let catalog: FilePath
    private let files: FileSystem

    /// - Parameter catalog: The database whose changes need the room.
    package init(path: FilePath, catalog: FilePath, files: FileSystem) {
        self.path = path
        self.catalog = catalog
        self.files = files
    }

    /// Makes the file unless it is there. A library without it still keeps the margin.
    package func createFile() {
        if !files.exists(path), let file = try? files.create(path) { refill(file) }
    }

    /// Throws `notEnoughSpace` unless the margin stays free after `bytes` more are written.
    package func requireRoom(for bytes: Int, toAdd name: String) throws {
        guard let space, space.available - bytes < margin(on: space) else { return }
        throw PhotoError(
            .notEnoughSpace,
            "cannot add \(name): the disk of \(path.parent) is full, apart from the room that the library keeps free")
    }

    /// Whether there is room for something that the library can do without, such as a preview.
    package func canSpare(_ bytes: Int) -> Bool { space.map { $0.available - bytes >= margin(on: $0) / 2 } ?? true }

    /// Inside ``lend(_:)``, whether half of the reserve is used up. The other half is kept for changes that free room.
    package var isRunningOut: Bool { space.map { $0.available < size(on: $0) / 2 } ?? false }

    /// Runs `body`, with the file's blocks free if the disk is short of room, and takes them back afterwards.
    ///
    /// Calls may nest and overlap, in any process: each holds a shared lock, and the last to end refills the file.
    package func lend<Result>(_ body: () throws -> Result) throws -> Result {
        guard files.exists(path), let file = try? files.openOrCreate(path) else { return try body() }
        file.shareLock()
        let isShort = space.map { $0.available < size(on: $0) } ?? false
        if isShort { try? file.removeContents() }
        var staysEmpty = false
        defer {
            file.unlock()
            if !staysEmpty { refill(file) }
        }
        do { return try body() } catch {
            // A write can run into a quota that the disk's figures do not show. The file is then emptied and left so,
            // which gives the next attempt its room.
            staysEmpty = !isShort && PhotoError(error).code == .notEnoughSpace
            if staysEmpty { try? file.removeContents() }
            throw error
        }
    }

    private var space: DiskSpace? { files.space(at: path.parent) }

    /// How large the reserve file should be. A change to every asset writes the catalog about twice over: once as it
    /// was, and once as it is.
    private func size(on space: DiskSpace) -> Int {
        let catalogSize = (try? files.status(of: catalog).size) ?? 0
        return min((2 * catalogSize / Self.megabyte + 2) * Self.megabyte, Self.largestSize, space.total / 8)
    }

    /// How many bytes new files must leave free.
    private func margin(on space: DiskSpace) -> Int {
        let wanted = max(size(on: space), min(space.total / 100, Self.largestSize), 2 * Self.megabyte)
        return min(wanted, space.total / 6)
    }

    /// Grows the reserve file back to its size, as far as the disk allows, unless someone is using the reserve.
    private func refill(_ file: File) {
        guard file.tryLock() else { return }
        defer { file.unlock() }
        guard let space, let held = try? file.status().allocatedSize else { return }
        let missing = min(size(on: space) - held, space.available)
        guard missing > 0, (try? file.allocate(held + missing)) == nil else { return }
        // Some file systems need a few blocks of their own to hand out the last ones.
        try? file.allocate(held + missing * 7 / 8)
    }
}
