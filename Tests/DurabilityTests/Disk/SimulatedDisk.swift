import Foundation
import PhotosCore
import PhotosTestSupport

/// Watches the calls made under one real folder, and knows what a power cut would leave of it.
///
/// A file's bytes are safe once the file is synced, and a name once its folder is. All that was there at the start is
/// safe.
final class SimulatedDisk: Sendable {
    /// Paths below the root. A folder has no bytes.
    typealias Image = [String: Data?]

    /// What a cut keeps of the changes that were not synced.
    enum Cut: Hashable {
        case nothing
        /// As ext4 often does, which leaves files empty.
        case names
        /// As when only the process dies.
        case everything
        /// Each file and folder by the toss of a coin.
        case some(seed: Int)
    }

    private struct Node {
        /// Held open, so that the inode is never reused.
        let file: File
        let isFolder: Bool
        /// Unlike an inode, it is the same in each run.
        let number: Int
        var safeBytes = Data()
        var safeNames: [String: UInt64] = [:]
    }

    let root: FilePath
    private let nodes = Locked<[UInt64: Node]>([:])
    /// Runs before each call, and may fail it.
    let intercept = Locked<FileSystem.Fault>({ _, _ in nil })
    /// Syncs of these paths do nothing, which shows that the checks can fail.
    private let ignoresSync: @Sendable (FilePath) -> Bool

    init(root: FilePath, ignoresSync: @escaping @Sendable (FilePath) -> Bool = { _ in false }) throws {
        self.root = root
        self.ignoresSync = ignoresSync
        try nodes.withLock { nodes in
            var pending = [try Self.register(root, in: &nodes)]
            while let inode = pending.popLast() {
                try Self.sync(inode, in: &nodes)
                pending += nodes[inode]!.safeNames.values
            }
        }
        WatchedVFS.watch(self)
    }

    var files: FileSystem { FileSystem(databaseVFS: WatchedVFS.name) { [weak self] in self?.call($0, $1) } }

    func call(_ operation: FileOperation, _ path: FilePath) -> Int32? {
        guard path.bytes.starts(with: root.bytes) else { return nil }
        if let failure = intercept.current(operation, path) { return failure }
        if operation == .sync { noteSync(of: path) }
        return nil
    }

    func noteSync(of path: FilePath) {
        guard !ignoresSync(path) else { return }
        try? nodes.withLock { try Self.sync(Self.register(path, in: &$0), in: &$0) }
    }

    func image(keeping cut: Cut) throws -> Image {
        try nodes.withLock { nodes in
            var image = Image()
            var pending = [(path: "", inode: try Self.register(root, in: &nodes))]
            while let (path, inode) = pending.popLast() {
                let node = nodes[inode]!
                let isCurrent = cut.keeps(node.number, isFolder: node.isFolder)
                guard node.isFolder else {
                    image[path] = isCurrent ? try node.file.readAll() : node.safeBytes
                    continue
                }
                image.updateValue(nil, forKey: path)
                let names = isCurrent ? Self.names(in: node, &nodes) : node.safeNames
                // SQLite makes its shared memory again.
                pending += names.filter { !$0.key.hasSuffix("-shm") }.map { ("\(path)/\($0)", $1) }
            }
            return image
        }
    }

    private static func sync(_ inode: UInt64, in nodes: inout [UInt64: Node]) throws {
        var node = nodes[inode]!
        if node.isFolder { node.safeNames = names(in: node, &nodes) } else { node.safeBytes = try node.file.readAll() }
        nodes[inode] = node
    }

    private static func names(in folder: Node, _ nodes: inout [UInt64: Node]) -> [String: UInt64] {
        let path = FilePath("/proc/self/fd/\(folder.file.descriptor)")
        return ((try? FileSystem().names(in: path)) ?? []).reduce(into: [:]) {
            $0[$1.description] = try? register(path / $1, in: &nodes)
        }
    }

    private static func register(_ path: FilePath, in nodes: inout [UInt64: Node]) throws -> UInt64 {
        let known = try FileSystem().status(of: path).identity.inode
        if nodes[known] != nil { return known }
        let file = try FileSystem().open(path)
        let status = try file.status()
        nodes[status.identity.inode] =
            nodes[status.identity.inode] ?? Node(file: file, isFolder: status.kind == .folder, number: nodes.count)
        return status.identity.inode
    }
}

extension SimulatedDisk.Cut {
    fileprivate func keeps(_ node: Int, isFolder: Bool) -> Bool {
        switch self {
        case .nothing: return false
        case .names: return isFolder
        case .everything: return true
        case .some(let seed):
            var random = SeededRandom(seed: UInt64(node * 1_000_003 + seed))
            return Bool.random(using: &random)
        }
    }
}
