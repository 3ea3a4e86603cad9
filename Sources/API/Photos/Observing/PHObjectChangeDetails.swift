import Foundation

/// What became of one asset or collection.
open class PHObjectChangeDetails<ObjectType: PHObject>: NSObject, @unchecked Sendable {
    private let before: ObjectType
    private let after: ObjectType?
    private let contentChanged: Bool

    init(before: ObjectType, after: ObjectType?, contentChanged: Bool) {
        self.before = before
        self.after = after
        self.contentChanged = contentChanged
    }

    /// The object that was asked about.
    open var objectBeforeChanges: ObjectType { before }
    /// Nil when it was deleted.
    open var objectAfterChanges: ObjectType? { after }
    /// Whether the object no longer exists.
    open var objectWasDeleted: Bool { after == nil }
    /// Whether the image or video changed, and should be requested again.
    open var assetContentChanged: Bool { contentChanged }
}
