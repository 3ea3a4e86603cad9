import Photos

/// One file that a zip should have of an asset. It is opened only when its turn comes.
struct ArchiveFile {
    enum Content {
        case bytes(Data)
        case file(FileHandle)
    }

    /// What follows the asset's stem, such as `-edited.jpg`.
    let ending: String
    let open: () throws -> Content
}

/// Sends assets as a zip, as fast as the client reads. It holds one piece of one file at a time.
final class ArchiveStream {
    private static let pieceSize = 256 << 10
    private static let reportName = "Not included"

    private let assets: PHFetchResult<PHAsset>
    private let caller: Caller
    private let files: (PHAsset) throws -> [ArchiveFile]
    private let zip: ZipWriter
    private var names = ZipNames()
    private var nextAsset = 0
    private var waiting: [(name: String, date: Date, file: ArchiveFile)] = []
    private var reading: (file: FileHandle, remaining: Int)?
    private var problems = ""
    private var isFinished = false

    /// - Parameter files: The files to send of an asset.
    init(_ assets: PHFetchResult<PHAsset>, for caller: Caller, files: @escaping (PHAsset) throws -> [ArchiveFile])
        throws
    {
        self.assets = assets
        self.caller = caller
        self.files = files
        zip = try ZipWriter()
    }

    /// The next bytes, which may be none. Nil at the end.
    func next() throws -> Data? {
        guard !isFinished else { return nil }
        if let (file, remaining) = reading {
            guard let piece = try file.read(upToCount: min(remaining, Self.pieceSize)), !piece.isEmpty else {
                throw HTTPError(500, "a file shrank while it was being sent")
            }
            try zip.write(piece)
            reading = piece.count < remaining ? (file, remaining - piece.count) : nil
        } else if !waiting.isEmpty {
            let (name, date, file) = waiting.removeFirst()
            if let content = attempt(name, file.open) { try begin(content, named: name, dated: date) }
        } else if nextAsset < assets.count {
            queueFiles(of: assets[nextAsset])
            nextAsset += 1
        } else {
            try finish()
        }
        return zip.takeOutput()
    }

    private func queueFiles(of asset: PHAsset) {
        guard let files = attempt(asset.filename, { try self.files(asset) }), !files.isEmpty else { return }
        let named = Swift.zip(names.names(stem: asset.stem, endings: files.map(\.ending)), files)
        waiting = named.map { ($0, asset.creationDate ?? Date(), $1) }
    }

    private func begin(_ content: ArchiveFile.Content, named name: String, dated date: Date) throws {
        switch content {
        case .bytes(let data):
            try zip.beginFile(named: name, size: data.count, modifiedAt: date)
            try zip.write(data)
        case .file(let file):
            let size = Int(try file.seekToEnd())
            try file.seek(toOffset: 0)
            try zip.beginFile(named: name, size: size, modifiedAt: date)
            reading = size > 0 ? (file, size) : nil
        }
    }

    /// The status has been sent by the time a file fails, so the zip itself ends with a list of what it lacks.
    private func attempt<Result>(_ name: String, _ body: () throws -> Result) -> Result? {
        do { return try body() } catch {
            problems += "\(name): \(HTTPError(error, for: caller).reason)\n"
            return nil
        }
    }

    private func finish() throws {
        if !problems.isEmpty {
            let name = names.names(stem: Self.reportName, endings: [".txt"])[0]
            try begin(.bytes(Data(problems.utf8)), named: name, dated: Date())
        }
        try zip.finish()
        isFinished = true
    }
}
