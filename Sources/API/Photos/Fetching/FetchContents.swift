import PhotosCatalog
import PhotosCore

/// The immutable list of objects that a ``PHFetchResult`` presents.
protocol FetchContents: Sendable {
    var count: Int { get }
    var wantsEdits: Bool { get }
    func object(at index: Int) -> PHObject
    func index(of object: PHObject) -> Int?
    func contains(_ object: PHObject) -> Bool
    func count(of type: MediaType) -> Int
    /// The same fetch after a change, or nil if that did not affect it. The edits are nil when they are too many.
    func advanced(by change: PHChange) -> (contents: any FetchContents, edits: ListEdits?)?
}
