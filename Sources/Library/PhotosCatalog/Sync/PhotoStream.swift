import Foundation

/// My Photo Stream: the album of what came from other devices lately. Each device has its own members.
package enum PhotoStream {
    package static let uuid = "00000000-0000-4000-8002-000000000100"
    /// The raw value of `albumMyPhotoStream`.
    package static let subtype = 100
}

extension Transaction {
    /// Adds assets to My Photo Stream. The album is made when the first asset arrives.
    package func addToPhotoStream(_ assets: [AssetID]) throws {
        guard !assets.isEmpty else { return }
        try merging {
            let record = CollectionRecord(
                uuid: PhotoStream.uuid, kind: .album, subtype: PhotoStream.subtype, title: "My Photo Stream")
            try append(assets, toAlbum: albumID(uuid: PhotoStream.uuid) ?? insert(record).id)
        }
        for asset in assets { try connection.run("INSERT OR REPLACE INTO arrival VALUES (\(asset), \(date))") }
    }

    package func isInPhotoStream(uuid: String) throws -> Bool {
        try connection.int("SELECT 1 FROM asset JOIN arrival ON asset_id = id WHERE uuid = \(uuid)") != nil
    }

    package func trimPhotoStream(before cutoff: Date) throws {
        let old = try connection.all("SELECT asset_id FROM arrival WHERE arrived_at < \(cutoff)") { $0.int() }
        guard !old.isEmpty, let album = try albumID(uuid: PhotoStream.uuid) else { return }
        try merging { for asset in old { try remove(asset, fromAlbum: album) } }
        try connection.run("DELETE FROM arrival WHERE arrived_at < \(cutoff)")
    }
}
