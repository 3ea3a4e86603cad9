import Photos

/// Changes assets. Each request is one transaction.
struct AssetChanges {
    private typealias ZonedDate = (date: Date, timeZoneOffset: Int)

    /// The years 1 to 9999, less a day at each end for the clock's offset.
    private static let dates =
        Date(timeIntervalSince1970: -62_135_510_400)...Date(timeIntervalSince1970: 253_402_214_400)

    let library: PHPhotoLibrary

    /// Sets the flags, caption, date or location of some assets, or moves them to or from Recently Deleted.
    func change(_ body: Data) throws -> Response {
        let fields = try Fields(
            body, known: "ids", "favorite", "hidden", "deleted", "caption", "date", "shift", "location")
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
        let caption = try fields.text("caption")?.trimmingCharacters(in: .whitespacesAndNewlines)
        let dates = try Self.newDates(of: assets, fields)
        let location = try fields.location("location")
        try library.performChangesAndWait {
            for (asset, date) in zip(assets, dates) {
                let request = PHAssetChangeRequest(for: asset)
                if let isFavorite { request.isFavorite = isFavorite }
                if let isHidden { request.isHidden = isHidden }
                if let caption { request.caption = caption }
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

    /// Each asset's new date from the `date` and `shift` fields, or nil where it stays as it is. A date with no offset
    /// is read on the clock where each asset was taken.
    private static func newDates(of assets: [PHAsset], _ fields: Fields) throws -> [ZonedDate?] {
        let shift = try fields.number("shift")
        let typed = try fields.text("date").map { text in
            guard let date = PHLocalDate(text) else { throw HTTPError(400, "date must be like 2025-08-17T19:30") }
            return date
        }
        return try assets.map { asset -> ZonedDate? in
            guard typed != nil || shift != nil else { return nil }
            let offset = asset.extendedMetadata.timeZoneOffset
            let zone = offset.flatMap(TimeZone.init(secondsFromGMT:)) ?? .current
            let present = asset.creationDate.map { (date: $0, timeZoneOffset: offset ?? 0) }
            guard var new: ZonedDate = typed?.resolved(in: zone) ?? present else { return nil }
            new.date += Double(shift ?? 0)
            guard dates.contains(new.date) else { throw HTTPError(400, "the date must be in the years 1 to 9999") }
            return new
        }
    }
}
