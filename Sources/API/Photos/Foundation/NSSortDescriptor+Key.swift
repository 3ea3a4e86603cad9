import Foundation
import PhotosCatalog

// Foundation on Linux has only the key path initializers. A key travels as the subscript of a key path.
extension NSSortDescriptor {
    /// Sorts by a key. Nil sorts first.
    public convenience init(key: String?, ascending: Bool) {
        self.init(keyPath: \NSObject.[sortKey: key ?? "SELF"], ascending: ascending)
    }

    /// Sorts by an optional property, such as `\PHAsset.creationDate`. Nil sorts first.
    public convenience init<Root, Value: Comparable>(keyPath: KeyPath<Root, Value?>, ascending: Bool) {
        self.init(keyPath: keyPath, ascending: ascending) { left, right in
            switch (left as? Value, right as? Value) {
            case (let left?, let right?):
                left < right ? .orderedAscending : right < left ? .orderedDescending : .orderedSame
            case (nil, nil): .orderedSame
            case (nil, _): .orderedAscending
            case (_, nil): .orderedDescending
            }
        }
    }

    /// Sorts by a flag, such as `\PHAsset.isFavorite`. False sorts first.
    public convenience init<Root>(keyPath: KeyPath<Root, Bool>, ascending: Bool) {
        self.init(keyPath: keyPath, ascending: ascending) { left, right in
            NSNumber(value: left as? Bool ?? false).compare(NSNumber(value: right as? Bool ?? false))
        }
    }

    /// The key, for a descriptor made from one or from a property of an asset or a collection.
    public var key: String? {
        if let carrier = keyPath as? KeyPath<NSObject, SortValue> { return NSObject()[keyPath: carrier].key }
        let names: [AnyKeyPath: String] = [
            \PHAsset.creationDate: "creationDate", \PHAsset.modificationDate: "modificationDate",
            \PHAsset.addedDate: "addedDate", \PHAsset.duration: "duration", \PHAsset.pixelWidth: "pixelWidth",
            \PHAsset.pixelHeight: "pixelHeight", \PHAsset.isFavorite: "isFavorite", \PHAsset.isHidden: "isHidden",
            \PHAsset.burstIdentifier: "burstIdentifier", \PHAsset.localIdentifier: "localIdentifier",
            \PHAssetCollection.localIdentifier: "localIdentifier", \PHAssetCollection.localizedTitle: "localizedTitle",
            \PHAssetCollection.estimatedAssetCount: "estimatedAssetCount", \PHAssetCollection.startDate: "startDate",
            \PHAssetCollection.endDate: "endDate", \PHCollection.localizedTitle: "localizedTitle",
            \PHCollectionList.localizedTitle: "localizedTitle", \PHCollectionList.startDate: "startDate",
            \PHCollectionList.endDate: "endDate",
        ]
        return names[keyPath]
    }
}

private struct SortValue: Comparable {
    let key: String
    let value: SQLValue

    static func < (left: Self, right: Self) -> Bool { left.value < right.value }
}

extension NSObject {
    fileprivate subscript(sortKey key: String) -> SortValue {
        SortValue(key: key, value: FilterValue(key: key, of: self).sqlValue)
    }
}
