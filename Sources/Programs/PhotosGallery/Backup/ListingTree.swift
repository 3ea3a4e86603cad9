import Foundation

/// The files and folders that a device has sent, as it is shown them. It is built by replaying ``ListingTree/Step``s.
struct ListingTree {
    struct File: Codable {
        let size: Int
        let modifiedAt: Date
        let receivedAt: Date
        /// For a file that the library did not take, its name in the device's folder.
        var keptAs: String?
        /// For a file that was new to the library, its asset and the name that it has there.
        var asset: String?
        var importedAs: String?
    }

    enum Step: Codable {
        case put(path: [String], file: File)
        case makeFolder(path: [String])
        case move(path: [String], to: [String])
        case remove(path: [String])
        /// A file that came by the API, and so has no path.
        case upload(at: Date)
    }

    final class Node {
        /// Nil for a folder.
        let file: File?
        fileprivate(set) var children: [String: Node] = [:]

        fileprivate init(file: File?) { self.file = file }

        /// This node and all that are below it.
        var subtree: [Node] { [self] + children.values.flatMap(\.subtree) }
        /// How many names the longest path below it has.
        var depth: Int { children.values.map { $0.depth + 1 }.max() ?? 0 }
    }

    private let root = Node(file: nil)
    private(set) var activity = Device.Activity()
    /// The number of files and folders.
    private(set) var count = 0

    subscript(path: DAVPath) -> Node? { path.names.reduce(root) { node, name in node?.children[name] } }

    /// Whether a file stands where one of the path's folders would be.
    func isBlocked(_ path: DAVPath) -> Bool {
        (0..<path.names.count).contains { self[DAVPath(names: Array(path.names.prefix($0)))]?.file != nil }
    }

    /// Takes a step. One that cannot be taken changes nothing, since the steps may come from a damaged file.
    mutating func take(_ step: Step) {
        switch step {
        case .put(let path, let file):
            guard canPlace(at: path) else { return }
            place(Node(file: file), at: path)
            noteArrival(at: file.receivedAt, isTaken: file.keptAs == nil)
        case .makeFolder(let path):
            if canPlace(at: path), self[DAVPath(names: path)] == nil { place(Node(file: nil), at: path) }
        case .move(let path, let destination):
            guard canPlace(at: destination), !destination.starts(with: path), let node = self[DAVPath(names: path)],
                destination.count + node.depth <= Limits.pathDepth
            else { return }
            remove(path)
            place(node, at: destination)
        case .remove(let path):
            remove(path)
        case .upload(let date):
            noteArrival(at: date, isTaken: true)
        }
    }

    private func canPlace(at path: [String]) -> Bool {
        (1...Limits.pathDepth).contains(path.count) && !isBlocked(DAVPath(names: path))
    }

    /// Puts a node at a path, in place of what is there, and makes the folders above it.
    private mutating func place(_ node: Node, at path: [String]) {
        remove(path)
        var folder = root
        for name in path.dropLast() {
            if folder.children[name] == nil { count += 1 }
            let child = folder.children[name] ?? Node(file: nil)
            folder.children[name] = child
            folder = child
        }
        folder.children[path[path.count - 1]] = node
        tally(node, sign: 1)
    }

    private mutating func remove(_ path: [String]) {
        guard let name = path.last, let node = self[DAVPath(names: path).parent]?.children.removeValue(forKey: name)
        else { return }
        tally(node, sign: -1)
    }

    private mutating func tally(_ node: Node, sign: Int) {
        let nodes = node.subtree
        count += sign * nodes.count
        activity.otherFiles += sign * nodes.count { $0.file?.keptAs != nil }
    }

    private mutating func noteArrival(at date: Date, isTaken: Bool) {
        guard isTaken else { return }
        activity.lastBackup = max(date, activity.lastBackup ?? date)
        activity.files += 1
    }
}

extension ListingTree.Step {
    /// Reads one line of a listing's file. Nil for one that is damaged.
    init?(line: Data) {
        guard line.isSoundJSON, let step = try? JSONDecoder().decode(Self.self, from: line) else { return nil }
        // The name is used as a path, and the dates are formatted.
        if case .put(_, let file) = step {
            let years =
                Date(timeIntervalSince1970: 0)...Date(timeIntervalSince1970: Double(UploadDetails.unixTimes.upperBound))
            guard file.keptAs.map({ UUID(uuidString: $0) != nil }) != false, years.contains(file.modifiedAt),
                years.contains(file.receivedAt)
            else { return nil }
        }
        self = step
    }
}
