import Foundation
import PhotosCatalog

/// Creates, changes or deletes a folder. An album or a folder is in one folder at most, so adding it moves it.
///
/// ```swift
/// try PHPhotoLibrary.shared().performChangesAndWait {
///     let folder = PHCollectionListChangeRequest.creationRequestForCollectionList(withTitle: "Trips")
///     folder.addChildCollections([album] as NSArray)
/// }
/// ```
open class PHCollectionListChangeRequest: PHChangeRequest {
    private var change = CollectionChange(creating: .folder) { willSet { checkBlock() } }
    private var snapshot: PHFetchResult<PHCollection>?

    /// The folder goes last in the top level, unless another folder's request takes its placeholder.
    @discardableResult
    open class func creationRequestForCollectionList(withTitle title: String) -> Self {
        let request = Self()
        request.title = title
        return request
    }

    /// Deletes folders with every album and folder in them. Assets stay in the library.
    open class func deleteCollectionLists(_ collectionLists: any NSFastEnumeration) {
        CollectionChange.delete(collectionLists, of: PHCollectionList.self)
    }

    /// Indexes refer to the folder as it is when the block commits. Nil for a transient list.
    public convenience init?(for collectionList: PHCollectionList) {
        self.init()
        change.target = collectionList.collectionListSubtype == .rootFolder ? .topLevel : .existing(collectionList)
        isAbandoned = collectionList.isTransient
        if isAbandoned { return nil }
    }

    /// Indexes refer to `childCollections`, even if the folder has changed since. Nil for a transient list.
    public convenience init?(for collectionList: PHCollectionList, childCollections: PHFetchResult<PHCollection>) {
        self.init(for: collectionList)
        snapshot = childCollections
    }

    /// Arranges the top level. Indexes refer to `childCollections`.
    public convenience init?(forTopLevelCollectionListUserCollections childCollections: PHFetchResult<PHCollection>) {
        self.init()
        change.target = .topLevel
        snapshot = childCollections
    }

    /// Stands for the new folder, so that the same block can use it and a later fetch can find it.
    open var placeholderForCreatedCollectionList: PHObjectPlaceholder {
        PHObjectPlaceholder(change.identifier ?? "", library: library)
    }

    /// The title that the folder is to have.
    open var title: String {
        get { change.title }
        set { change.rename(to: newValue) }
    }

    /// Moves albums or folders to the end of this folder.
    open func addChildCollections(_ collections: any NSFastEnumeration) {
        change.add(.append(identifiers(collections)))
    }

    /// Moves albums or folders into this folder, so that they end up at these indexes.
    open func insertChildCollections(_ collections: any NSFastEnumeration, at indexes: IndexSet) {
        change.add(.insert(identifiers(collections), at: indexes))
    }

    /// Moves albums or folders out of this folder, to the top level.
    open func removeChildCollections(_ collections: any NSFastEnumeration) {
        change.add(.remove(identifiers(collections)))
    }

    /// Moves the children at these indexes out of this folder, to the top level.
    open func removeChildCollections(at indexes: IndexSet) { change.add(.removeAt(indexes)) }

    /// Puts other albums or folders in place of the children at these indexes.
    open func replaceChildCollections(at indexes: IndexSet, withChildCollections collections: any NSFastEnumeration) {
        change.add(.replace(indexes, with: identifiers(collections)))
    }

    /// Takes the collections out, and puts them in at an index of the shortened list.
    open func moveChildCollections(at indexes: IndexSet, to toIndex: Int) { change.add(.move(indexes, to: toIndex)) }

    private func identifiers(_ collections: any NSFastEnumeration) -> [String] {
        collections.identifiers(of: PHCollection.self)
    }

    override func createObject(in context: ChangeContext) throws { try change.create(in: context) }

    override func apply(in context: ChangeContext) throws {
        let container = FolderContainer(folder: try change.update(in: context), context: context)
        try OrderEditor.apply(change.edits, to: container) { snapshot?.allObjects.map(\.record.id) }
    }
}

private struct FolderContainer: OrderedContainer {
    /// Nil for the top level.
    let folder: CollectionID?
    let context: ChangeContext

    func id(of identifier: String, isJoining: Bool) throws -> Int {
        let child = try context.collection(identifier)
        guard child.isUserMade else {
            throw PHPhotosError(.changeNotSupported, "only albums and folders that a person made can be arranged")
        }
        var ancestor = isJoining && child.kind == .folder ? folder : nil
        while let id = ancestor {
            guard id != child.id else {
                throw PHPhotosError(.changeNotSupported, "the folder '\(child.title ?? "")' cannot go inside itself")
            }
            ancestor = try context.transaction.collection(id)?.parent
        }
        return child.id
    }

    func shownIDs() throws -> [Int] { try context.transaction.children(of: folder).map(\.id).filter(contains) }

    /// Whether a collection is in this folder. One that this block created is in none yet, so that it can be inserted
    /// in the top level too.
    func contains(_ id: Int) throws -> Bool {
        try context.transaction.collection(id).map { $0.parent == folder && !context.transaction.isUnplaced($0.id) }
            ?? false
    }

    func place(_ ids: [Int], before anchor: Int?) throws {
        try context.transaction.place(ids, inFolder: folder, before: anchor)
    }

    func remove(_ id: Int) throws {
        guard folder != nil else {
            throw PHPhotosError(
                .changeNotSupported, "nothing can be removed from the top level: delete it, or add it to a folder")
        }
        if try contains(id) { try context.transaction.place([id], inFolder: nil, before: nil) }
    }
}
