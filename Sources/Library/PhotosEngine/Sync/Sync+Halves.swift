import PhotosCatalog
import PhotosCore

extension Sync {
    /// Merges the halves of shots that were imported on different devices, such as a still here and its movie there.
    /// Each asset is looked at once. The merges are this device's own changes, and are sent like any others.
    ///
    /// - Parameter hasJustJoined: Whether the library was empty before this sync.
    func mergeHalves(hasJustJoined: Bool) throws {
        var checked = try library.read { try $0.setting(SyncSetting.halvesChecked) }.flatMap { Int($0) } ?? 0
        let newest = try library.read { try $0.newestAssetID() }
        // A library that has just joined has no halves of its own, so it takes two other devices to bring a pair.
        let hasOtherDevices = try cursors().keys.count { $0 != device } > (hasJustJoined ? 1 : 0)
        while checked < newest {
            try meter.checkCancellation()
            let through = hasOtherDevices ? min(newest, checked + options.batchSize) : newest
            try library.write { transaction in
                if hasOtherDevices { try mergeHalves(ofAssetsIn: checked + 1...through, in: transaction) }
                try transaction.setSetting(SyncSetting.halvesChecked, to: String(through))
            }
            checked = through
        }
    }

    /// Merges each of these assets with the halves of its shot that another device imported.
    private func mergeHalves(ofAssetsIn ids: ClosedRange<AssetID>, in transaction: Transaction) throws {
        let merger = AssetMerger(library: library, transaction: transaction)
        for id in ids {
            // A synced asset mirrors the folder of one device, and goes when its files there do.
            guard let asset = try transaction.asset(id), asset.source != .synced else { continue }
            // What one device has imported as two assets stays two, as does what an app has created on purpose.
            try merger.mergeHalves(of: asset, in: .otherDevices) { first, second in
                let importers = try [first, second].compactMap { try importer(of: $0, in: transaction) }
                return Set(importers).count == 2
            }
        }
    }

    /// The device that imported an asset. Nil if it was not imported.
    private func importer(of asset: AssetRecord, in reader: CatalogReader) throws -> String? {
        guard let state = try reader.state(kind: SyncObject.assetKind, uuid: asset.uuid) else {
            return try reader.wasImported(asset.id) ? device : nil
        }
        return state.registers[Field.imported]?.device
    }
}
