import Photos
import PhotosEditing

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

    /// Rotates, crops or reverts an asset, and answers with its new details.
    func edit(_ asset: PHAsset, _ body: Data, for request: Request) throws -> Response {
        let fields = try Fields(body, known: "rotate", "crop", "revert")
        var edit = AssetEdit()
        if let degrees = try fields.number("rotate") {
            guard degrees.isMultiple(of: 90) else { throw HTTPError(400, "rotate must be a multiple of 90") }
            edit.quarterTurns = degrees / 90
        }
        if let crop = try fields.numbers("crop") {
            guard crop.count == 4, crop[2] > 0, crop[3] > 0 else {
                throw HTTPError(400, "crop must be [x, y, width, height], and not empty")
            }
            edit.crop = CGRect(x: crop[0], y: crop[1], width: crop[2], height: crop[3])
        }
        guard try edit.isEmpty == (fields.bool("revert") == true) else {
            throw HTTPError(400, "give rotate and crop, or else revert")
        }
        if edit.isEmpty {
            try AssetEdit.revert(asset, in: library)
        } else {
            try edit.apply(to: asset, in: library) { $0.exportAndWait { _ in !request.isAbandoned } }
        }
        return try Response(json: AssetDetails(.named(asset.id)))
    }

    private static func assets(in fields: Fields) throws -> [PHAsset] {
        guard let ids = try fields.ids("ids") else { throw HTTPError(400, "ids is missing") }
        return try PHAsset.named(ids)
    }
}
