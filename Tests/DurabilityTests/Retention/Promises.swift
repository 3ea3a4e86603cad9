import Foundation
import PhotosCore
import PhotosEngine

/// What the libraries owe their owners, by the rule alone: it knows nothing of how they keep it.
struct Promises {
    /// A file that a computer said it had taken.
    struct Promise {
        let hash: ContentHash
        let label: String
        let maker: String
        var isSent = false
        /// The computers at which a person can have seen it.
        var knownAt: Set<String>
        /// For each of them, the real time since which it has been in Recently Deleted there.
        var trashedSince: [String: TimeInterval] = [:]
    }

    private(set) var open: [Promise] = []
    private(set) var released = 0

    mutating func make(_ hash: ContentHash, label: String, by computer: Computer) {
        open.append(Promise(hash: hash, label: label, maker: computer.name, knownAt: [computer.name]))
    }

    mutating func noteSync(of computer: Computer) {
        for index in open.indices {
            if open[index].maker == computer.name { open[index].isSent = true }
            if open[index].isSent { open[index].knownAt.insert(computer.name) }
        }
    }

    /// A person at this computer asked for these files to go.
    mutating func release(_ hashes: some Sequence<ContentHash>, at computer: Computer) {
        let hashes = Set(hashes)
        release { hashes.contains($0.hash) && $0.knownAt.contains(computer.name) }
    }

    /// Call it after each step. It releases the files that have had their 30 real days.
    mutating func watchTrash(of computer: Computer, at realTime: TimeInterval) throws {
        let trashed = try computer.hashes(trashed: true)
        let inUse = try computer.hashes(trashed: false)
        for index in open.indices where open[index].knownAt.contains(computer.name) {
            let since = open[index].trashedSince[computer.name] ?? realTime
            open[index].trashedSince[computer.name] = trashed.contains(open[index].hash) ? since : nil
        }
        release { promise in
            let hasHadItsDays = realTime - promise.trashedSince[computer.name, default: realTime] >= Library.retention
            return hasHadItsDays && !inUse.contains(promise.hash)
        }
    }

    private mutating func release(where isReleased: (Promise) -> Bool) {
        released += open.count(where: isReleased)
        open.removeAll(where: isReleased)
    }
}
