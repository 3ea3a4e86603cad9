import PhotosCatalog

/// What a program may read right now.
enum Access {
    case full
    case limited(program: String)
    case refused(PHPhotosError)

    var isFull: Bool { if case .full = self { true } else { false } }
    var refusal: PHPhotosError? { if case .refused(let error) = self { error } else { nil } }

    func check(_ asset: AssetID, in reader: CatalogReader) throws {
        if let refusal { throw refusal }
        if case .limited(let program) = self, try !reader.isSelected(asset, for: program) {
            throw PHPhotosError(.accessUserDenied, "the asset is not in the selection that \(program) may see")
        }
    }

    func allows(_ asset: AssetID, in reader: CatalogReader) throws -> Bool {
        guard case .limited(let program) = self else { return isFull }
        return try reader.isSelected(asset, for: program)
    }

    /// Whether the program may see a collection. Under limited access only smart albums show, because the rest would
    /// reveal assets outside the selection.
    func allows(_ collection: CollectionRecord) -> Bool { isFull || (refusal == nil && collection.kind == .smartAlbum) }

    func restrict(_ query: inout AssetQuery, in reader: CatalogReader) throws {
        switch self {
        case .full: break
        case .limited(let program): query.require(ids: try reader.selection(for: program))
        case .refused: query.require(ids: [])
        }
    }
}
