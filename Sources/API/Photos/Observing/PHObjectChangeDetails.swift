import Foundation

/// What became of one asset or collection.
open class PHObjectChangeDetails<ObjectType: PHObject>: NSObject, @unchecked Sendable {
    private let before: ObjectType?
    private let after: ObjectType?
    private let contentChanged: Bool

    /// Details of no object, for subclasses that stand in for real ones in tests. Override ``objectBeforeChanges`` if
    /// it is read.
    public override init() {
        before = nil
        after = nil
        contentChanged = false
    }

    init(before: ObjectType, after: ObjectType?, contentChanged: Bool) {
        self.before = before
        self.after = after
        self.contentChanged = contentChanged
    }

    /// The object that was asked about.
    open var objectBeforeChanges: ObjectType {
        guard let before else { raise("these change details were made with init(), and are of no object") }
        return before
    }
    /// Nil when it was deleted.
    open var objectAfterChanges: ObjectType? { after }
    /// Whether the object no longer exists.
    open var objectWasDeleted: Bool { objectAfterChanges == nil }
    /// Whether the image or video changed, and should be requested again.
    open var assetContentChanged: Bool { contentChanged }
}

/// Details under another type of object. Objective-C ignores that type, and Swift does not.
final class RetypedChangeDetails<ObjectType: PHObject>: PHObjectChangeDetails<ObjectType>, @unchecked Sendable {
    private let details: PHObjectChangeDetails<PHObject>
    private let object: ObjectType

    init(_ details: PHObjectChangeDetails<PHObject>, of object: ObjectType) {
        self.details = details
        self.object = object
        super.init()
    }

    override var objectBeforeChanges: ObjectType { object }
    override var objectAfterChanges: ObjectType? { details.objectAfterChanges as? ObjectType }
    override var objectWasDeleted: Bool { details.objectWasDeleted }
    override var assetContentChanged: Bool { details.assetContentChanged }
}
