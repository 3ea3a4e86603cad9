import Photos

/// Changes assets. Each request is one transaction.
struct AssetChanges {
    let library: PHPhotoLibrary

    /// Sets the flags, description, date or location of some assets, or moves them to or from Recently Deleted.
    func change(_ body: Data) throws -> Response {
        let fields = try Fields(
            body, known: "ids", "favorite", "hidden", "deleted", "title", "caption", "rating", "addKeywords",
            "removeKeywords", "date", "shift", "timeZoneOffset", "keepClock", "location")
        let assets = try Self.assets(in: fields)
        guard fields.names.count > 1 else { throw HTTPError(400, "say what to change") }
        if let fixed = assets.first(where: { !$0.canPerform(.properties) }) {
            throw HTTPError(409, "\(fixed.filename) is shared or synced, and cannot be changed")
        }
        if let isDeleted = try fields.bool("deleted") {
            guard fields.names.count == 2 else { throw HTTPError(400, "deleted stands alone") }
            let moving = assets.filter { $0.isDeleted != isDeleted }
            try library.performChangesAndWait {
                isDeleted ? PHAssetChangeRequest.deleteAssets(moving) : PHAssetChangeRequest.restoreAssets(moving)
            }
            return Response(status: 204)
        }
        if let deleted = assets.first(where: \.isDeleted) {
            throw HTTPError(409, "\(deleted.filename) is in Recently Deleted")
        }
        let isFavorite = try fields.bool("favorite")
        let isHidden = try fields.bool("hidden")
        let description = try DescriptionChange(fields)
        let dates = try assets.map(DateChange(fields).newDate)
        let location = try fields.location("location")
        try library.performChangesAndWait {
            for (asset, date) in zip(assets, dates) {
                let request = PHAssetChangeRequest(for: asset)
                if let isFavorite { request.isFavorite = isFavorite }
                if let isHidden { request.isHidden = isHidden }
                description.apply(to: request)
                if let location { request.location = location }
                if let date { request.setCreationDate(date.date, timeZoneOffset: date.timeZoneOffset) }
            }
        }
        return Response(status: 204)
    }

    func purge(_ body: Data) throws -> Response {
        let assets = try Self.assets(in: Fields(body, known: "ids"))
        if let kept = assets.first(where: { !$0.isDeleted }) {
            throw HTTPError(409, "\(kept.filename) is not in Recently Deleted")
        }
        try library.performChangesAndWait { PHAssetChangeRequest.purgeAssets(assets) }
        return Response(status: 204)
    }

    private static func assets(in fields: Fields) throws -> [PHAsset] {
        guard let ids = try fields.ids("ids") else { throw HTTPError(400, "ids is missing") }
        return try PHAsset.named(ids)
    }
}
