import Foundation
import PhotosCore

/// An ordered snapshot of what a fetch found. Any thread may read it.
///
/// Its contents never change, even after its assets are purged. Assets load as they are wanted, so a result of
/// a million is as cheap to make as one of ten.
///
/// ```swift
/// let assets = PHAsset.fetchAssets(with: nil)
/// for index in 0..<min(20, assets.count) { print(assets[index].localIdentifier) }
/// ```
open class PHFetchResult<ObjectType: AnyObject>: NSObject, NSCopying, NSFastEnumeration, @unchecked Sendable {
    let contents: (any FetchContents)?

    /// An empty result. A subclass need only override ``count`` and ``object(at:)``.
    public override init() { contents = nil }

    init(_ contents: any FetchContents) { self.contents = contents }

    /// How many objects the result has.
    open var count: Int { contents?.count ?? 0 }
    /// The first object. Nil for an empty result.
    open var firstObject: ObjectType? { count > 0 ? object(at: 0) : nil }
    /// The last object. Nil for an empty result.
    open var lastObject: ObjectType? { count > 0 ? object(at: count - 1) : nil }

    /// An index past the end stops the program.
    ///
    /// An asset that the disk cannot give comes as an empty one, with no identifier, and the library's availability
    /// observers hear of it.
    open func object(at index: Int) -> ObjectType {
        guard let contents, (0..<contents.count).contains(index), let object = contents.object(at: index) as? ObjectType
        else { raise("PHFetchResult: index \(index) is beyond the bounds of a result of \(count)") }
        return object
    }

    /// The object at an index, which must be within the result.
    open subscript(index: Int) -> ObjectType { object(at: index) }

    /// In ascending order of index.
    open func objects(at indexes: IndexSet) -> [ObjectType] { indexes.map(object(at:)) }

    /// Whether the result has this object.
    open func contains(_ anObject: ObjectType) -> Bool {
        guard let contents else { return index(of: anObject) != NSNotFound }
        return (anObject as? PHObject).map(contents.contains) ?? false
    }

    /// `NSNotFound` for an object that is not in the result.
    open func index(of anObject: ObjectType) -> Int {
        guard let contents else {
            return (0..<count).first { (object(at: $0) as? NSObject)?.isEqual(anObject) == true } ?? NSNotFound
        }
        return (anObject as? PHObject).flatMap(contents.index) ?? NSNotFound
    }

    /// `NSNotFound` for an object that is not in that range.
    open func index(of anObject: ObjectType, in range: NSRange) -> Int {
        guard range.location >= 0, range.length >= 0, range.length <= count - range.location else {
            raise("PHFetchResult: range \(range) is beyond the bounds of a result of \(count)")
        }
        let index = index(of: anObject)
        return range.contains(index) ? index : NSNotFound
    }

    /// How many of the result's assets have this media type.
    open func countOfAssets(with mediaType: PHAssetMediaType) -> Int {
        guard let contents else { return (0..<count).count { (object(at: $0) as? PHAsset)?.mediaType == mediaType } }
        return contents.count(of: MediaType(rawValue: mediaType.rawValue) ?? .unknown)
    }

    /// Calls `block` for each object, before returning. Set the flag to stop.
    open func enumerateObjects(_ block: @escaping (ObjectType, Int, UnsafeMutablePointer<ObjCBool>) -> Void) {
        enumerateObjects(options: [], using: block)
    }

    /// Honours `.reverse`. Even with `.concurrent`, the calls come one at a time on the calling thread.
    open func enumerateObjects(
        options opts: NSEnumerationOptions = [],
        using block: @escaping (ObjectType, Int, UnsafeMutablePointer<ObjCBool>) -> Void
    ) {
        enumerate(0..<count, opts, block)
    }

    /// Calls the block with each object and its index, as the options direct. Setting the flag stops it.
    open func enumerateObjects(
        at indexes: IndexSet, options opts: NSEnumerationOptions = [],
        using block: @escaping (ObjectType, Int, UnsafeMutablePointer<ObjCBool>) -> Void
    ) {
        enumerate(indexes, opts, block)
    }

    private func enumerate(
        _ indexes: some BidirectionalCollection<Int>, _ options: NSEnumerationOptions,
        _ block: (ObjectType, Int, UnsafeMutablePointer<ObjCBool>) -> Void
    ) {
        var stop = ObjCBool(false)
        for index in options.contains(.reverse) ? AnySequence(indexes.reversed()) : AnySequence(indexes) {
            block(object(at: index), index, &stop)
            if stop.boolValue { return }
        }
    }

    package var allObjects: [ObjectType] { (0..<count).map(object(at:)) }

    /// Every object, so that a result can be passed to a change request. It loads them all.
    public var fastEnumerationObjects: [Any] { allObjects }

    /// Returns this result, which never changes.
    open func copy(with zone: NSZone? = nil) -> Any { self }

    /// A summary of the result, for debugging.
    open override var description: String {
        "<PHFetchResult: \(Unmanaged.passUnretained(self).toOpaque())> count=\(count)"
    }
}
