import Foundation

/// Keeps a device's ``ListingTree`` on disk, as a file to which each step is appended.
///
/// It is no part of the catalog, so a photo stays listed after it has been purged, and the phone does not send it
/// again.
final class DeviceListing: @unchecked Sendable {
    /// Has the listing, and the device's files that are no photos.
    let folder: URL
    private let url: URL
    private let lock = NSLock()
    private var tree = ListingTree()
    /// How much of the file the tree has.
    private var readLength: UInt64 = 0

    init(of device: Device, inLibraryAt library: URL) {
        folder = library.appending(components: "devices", device.id)
        url = folder.appending(path: "listing")
    }

    func read<Result>(_ body: (ListingTree) throws -> Result) throws -> Result {
        try lock.withLock {
            try catchUp()
            return try body(tree)
        }
    }

    /// Takes the steps that `plan` returns for the present tree, with no other thread or process in between.
    ///
    /// - Parameter durably: A step that only says what the library has need not be synced. If it is lost, the device
    ///   sends the file again.
    func change(durably: Bool = false, _ plan: (ListingTree) throws -> [ListingTree.Step]) throws {
        try lock.withLock {
            try folder.createPrivateFolder()
            try url.withFileLock {
                try catchUp()
                // The first line break ends any line that a crash has cut.
                let lines = try plan(tree).map { try Data("\n".utf8) + JSONEncoder().encode($0) + Data("\n".utf8) }
                let file = try FileHandle(forWritingTo: url)
                try file.seekToEnd()
                do { try file.write(contentsOf: Data(lines.joined())) } catch {
                    throw HTTPError(507, "cannot write \(url.path)")
                }
                if durably {
                    let library = folder.deletingLastPathComponent().deletingLastPathComponent()
                    for synced in [url, folder, folder.deletingLastPathComponent(), library] {
                        try synced.synchronize()
                    }
                }
                try catchUp()
            }
        }
    }

    /// Takes the steps of the whole lines that the file has gained.
    private func catchUp() throws {
        var status = stat()
        guard stat(url.path, &status) == 0, UInt64(status.st_size) != readLength else { return }
        if status.st_size < readLength {
            tree = ListingTree()
            readLength = 0
        }
        let file = try FileHandle(forReadingFrom: url)
        try file.seek(toOffset: readLength)
        let newline = UInt8(ascii: "\n")
        guard let added = try file.readToEnd(), let end = added.lastIndex(of: newline) else { return }
        for line in added[..<end].split(separator: newline) {
            if let step = ListingTree.Step(line: Data(line)) { tree.take(step) }
        }
        readLength += UInt64(added.distance(from: added.startIndex, to: end) + 1)
    }
}
