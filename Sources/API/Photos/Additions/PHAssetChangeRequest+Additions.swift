import Foundation
import PhotosCatalog
import PhotosCore

extension PHAssetChangeRequest {
    /// Brings assets back from Recently Deleted, to their places in their albums.
    public class func restoreAssets(_ assets: any NSFastEnumeration) {
        forEachTrashed(assets, first: true) { try $0.updateAsset($1) { $0.trashedAt = nil } }
    }

    /// Removes assets in Recently Deleted for good, and their files.
    public class func purgeAssets(_ assets: any NSFastEnumeration) { forEachTrashed(assets) { try $0.purgeAsset($1) } }

    private static func forEachTrashed(
        _ assets: any NSFastEnumeration, first: Bool = false, _ body: @escaping (Transaction, AssetID) throws -> Void
    ) {
        let identifiers = assets.identifiers(of: PHAsset.self).withoutRepeats
        RemovalRequest.add(first: first) { context in
            for identifier in identifiers {
                try body(context.transaction, context.asset(identifier, isTrashed: true).id)
            }
        }
    }

    /// Nil or empty text removes the title.
    public func setTitle(_ title: String?) { edit { $0.title = title } }

    /// Sets the creation date, and the seconds east of UTC of the clock that showed it.
    ///
    /// An offset of a day or more fails the block.
    public func setCreationDate(_ date: Date, timeZoneOffset: Int) {
        creationDate = date
        if timeZoneOffset.magnitude >= 86_400 {
            fault = PHPhotosError(.changeNotSupported, "no clock is \(timeZoneOffset) seconds from UTC")
        }
        edit {
            $0.captureDate = CaptureDate(instant: date, offset: timeZoneOffset, source: .user, offsetSource: .stated)
        }
    }

    /// Marks a shot of a burst as one that the person wants to see beside the representative.
    public func setPickedFromBurst(_ isPicked: Bool) { edit { $0.isUserPick = isPicked && $0.burstIdentifier != nil } }
}
