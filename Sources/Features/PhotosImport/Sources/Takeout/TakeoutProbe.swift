import Foundation
import PhotosCore
import PhotosEngine
import PhotosFormats

/// Tells from a folder's JSON files whether it is part of a Takeout.
struct TakeoutProbe {
    /// The JSON files that may be Google's, and could not be read. Their pictures are imported without them, and take
    /// what they say at the next import that can read them.
    private(set) var unreadable: [FilePath: FileError] = [:]
    private let folder: FilePath
    private let files: FileSystem

    private static let sampleSize = 8

    init(folder: FilePath, files: FileSystem) {
        self.folder = folder
        self.files = files
    }

    /// Whether any of the folder's JSON files is from Google. It reads a sample, and all the files only if one of the
    /// sample cannot be read.
    mutating func findsTakeoutJSON(in names: [FilePath]) -> Bool {
        let documents = names.filter { $0.bytes.suffix(5).elementsEqual(".json".utf8) { $0 | 0x20 == $1 } }
        let step = max(1, documents.count / Self.sampleSize)
        if stride(from: 0, to: documents.count, by: step).contains(where: { isFromGoogle(documents[$0]) }) {
            return true
        }
        return !unreadable.isEmpty && documents.contains { isFromGoogle($0) }
    }

    private mutating func isFromGoogle(_ name: FilePath) -> Bool {
        if name.description.contains(".supplemental-metadata") { return true }
        do {
            return try files.statusIfPresent(of: folder / name)?.kind == .file
                && TakeoutJSON.isFromGoogle(files.open(folder / name).read(count: 64 << 10, at: 0))
        } catch {
            // Anybody's folder may have a loop of links, or some program's JSON that this user may not read.
            let described = FileName(FileName(name.description).stem)
            let namesMedia = FileFormat(fileExtension: described.fileExtension) != nil
            if let error = error as? FileError, !error.isNotFound, error.code != ELOOP,
                error.code != EACCES || namesMedia
            {
                unreadable[name] = error
            }
            return false
        }
    }
}
