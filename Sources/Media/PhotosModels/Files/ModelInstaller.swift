import Foundation
import PhotosCore

/// Puts models in their folder, from their makers' hubs or from files that the person has.
package struct ModelInstaller {
    private let models: ModelFolder
    private let files = FileSystem()
    /// Held while this object lives, so that two installations do not write the same files.
    private let lock: File

    private var downloads: FilePath { models.root / "downloads" }

    package init(_ models: ModelFolder) throws {
        self.models = models
        try files.makeFolder(models.root)
        lock = try files.openOrCreate(models.root / "lock")
        guard lock.tryLock() else {
            throw PhotoError(.changeNotSupported, "another program is installing models in \(models.root)")
        }
    }

    /// Installs a model from a folder that has its files under their makers' names.
    package func install(_ kind: ModelKind, from folder: FilePath) throws {
        try requireRoom(kind.installedBytes, for: kind)
        var checked: [ModelSource: File] = [:]
        for source in kind.sources {
            let file = try files.open(folder / source.name)
            try source.check(file)
            checked[source] = file
        }
        try build(kind, from: checked)
    }

    /// Downloads a model and installs it. An interrupted download goes on from where it stopped.
    ///
    /// - Parameter progress: Gets how many of the model's bytes have come, and throws to stop.
    package func download(_ kind: ModelKind, progress: (Int) throws -> Void) throws {
        try files.makeFolder(downloads)
        let transfers = kind.sources.map { ModelDownload(source: $0, folder: downloads) }
        try requireRoom(transfers.map(\.remainingBytes).reduce(kind.installedBytes, +), for: kind)
        var checked: [ModelSource: File] = [:]
        var finishedBytes = 0
        // The small files come first, so that a hub that cannot be reached shows before a long download.
        for transfer in transfers.sorted(by: { $0.source.byteCount < $1.source.byteCount }) {
            checked[transfer.source] = try transfer.run { try progress(finishedBytes + $0) }
            finishedBytes += transfer.source.byteCount
        }
        try build(kind, from: checked)
        for transfer in transfers { try transfer.removeFiles() }
    }

    /// Writes a model's files in a draft folder, and then gives that its name.
    private func build(_ kind: ModelKind, from sources: [ModelSource: File]) throws {
        let draft = models.root / "draft"
        try files.removeTree(draft)
        try files.makeFolder(draft)
        defer { try? files.removeTree(draft) }
        try kind.build(from: { sources[$0]! }, in: draft)
        var checksums = ""
        for name in kind.installedNames {
            let file = try files.open(draft / name)
            try file.sync()
            checksums += "\(try SHA256.hash(file).hash)  \(name)\n"
        }
        let list = try files.create(draft / ModelFolder.checksumsName)
        try list.write(Array(checksums.utf8), at: 0)
        try list.sync()
        try files.removeTree(models.folder(of: kind))
        try files.rename(draft, to: models.folder(of: kind))
    }

    private func requireRoom(_ bytes: Int, for kind: ModelKind) throws {
        guard let available = files.space(at: models.root)?.available, available < bytes else { return }
        throw PhotoError(
            .notEnoughSpace,
            "the \(kind) model needs \(bytes / 1_000_000) MB in \(models.root), and \(available / 1_000_000) MB are free"
        )
    }
}

extension ModelSource {
    /// Throws unless a file has exactly the published bytes.
    func check(_ file: File) throws {
        let size = try file.status().size
        guard try size != byteCount || SHA256.hash(file).hash.description != sha256 else { return }
        let cause = size == byteCount ? "its SHA-256 is not \(sha256)" : "it has \(size) bytes, and not \(byteCount)"
        throw PhotoError(.invalidResource, "\(file.path) is damaged, or is another model: \(cause)")
    }
}
