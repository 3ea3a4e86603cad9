import PhotosCatalog
import PhotosCore

extension Verification {
    /// Checks the cache's database and each asset's thumbnail. A missing thumbnail is no fault, since a request makes
    /// it. A repair makes all that are missing.
    func checkCache(of library: Library) throws {
        let renditions = try library.renditions()
        if let fault = renditions.database.find({ try $0.structuralFaults().first }) {
            if options.repairs {
                try renditions.database.clear()
                try library.files.remove(library.layout.syncedThumbnailsMark)
            }
            report(Finding(.cache, "the cache is damaged: \(fault)", remedy: options.repairs ? "made again" : nil))
        }
        var last = 0
        while case let page = try library.read({ try $0.assets(after: last, limit: Self.pageSize) }), !page.isEmpty {
            for asset in page { try checkThumbnail(of: asset, in: library) }
            totals.assets += page.count
            last = page[page.count - 1].id
        }
        try renditions.flush()
    }

    /// Reports an asset's thumbnail if it is damaged. A repair also makes a damaged or missing one again.
    private func checkThumbnail(of asset: AssetRecord, in library: Library) throws {
        try checkCancellation()
        let renditions = try library.renditions()
        let files = AssetFiles(try library.read { try $0.resources(of: asset.id) }, traits: asset.traits)
        guard let picture = files.picture(.current), let hash = picture.blob?.hash else { return }
        if let record = renditions.thumbnails.record(of: hash) {
            guard (try? record.pixels()) == nil else { return }
            if options.repairs {
                try renditions.discard([hash])
                try library.files.remove(library.layout.syncedThumbnailsMark)
            }
            report(
                Finding(
                    .cache, "its thumbnail is damaged", assets: [asset], remedy: options.repairs ? "discarded" : nil))
        }
        if options.repairs, (try? renditions.thumbnail(of: picture)) != nil { totals.thumbnailsMade += 1 }
    }
}
