import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Knows which file each of a library's assets shows. Results are kept by file, and this joins them to the assets.
///
/// It reads the whole catalog once, and after that only what has changed.
final class PictureIndex: LibraryPart {
    struct State {
        var pictures: [AssetID: AssetPicture] = [:]
        /// It changes when any of the pictures does.
        var version = 0
        fileprivate var sequence = -1
    }

    private let state = Locked(State())

    init(library: Library) {}

    /// The pictures as of the reader's state of the catalog, or of a later one.
    func current(in reader: CatalogReader) throws -> State {
        let sequence = try reader.latestSequence()
        return try state.withLock { state in
            guard sequence > state.sequence else { return state }
            try Self.readChanges(into: &state, from: reader)
            // A purge leaves no row to read, and shows only in the count.
            if try state.pictures.count != reader.assetCounts().map(\.count).reduce(0, +) {
                state = State(version: state.version + 1)
                try Self.readChanges(into: &state, from: reader)
            }
            state.sequence = sequence
            return state
        }
    }

    private static func readChanges(into state: inout State, from reader: CatalogReader) throws {
        try reader.scanPictures(changedAfter: state.sequence) { asset, picture in
            if state.pictures.updateValue(picture, forKey: asset) != picture { state.version += 1 }
        }
    }
}

extension Library {
    func pictureIndex() throws -> PictureIndex { try part() }
}
