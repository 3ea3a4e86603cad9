import Foundation

/// The kinds of ``PHAssetCollection``.
public enum PHAssetCollectionType: Int, Sendable {
    case album = 1
    case smartAlbum, moment
}

/// The kinds of ``PHCollectionList``.
public enum PHCollectionListType: Int, Sendable {
    case momentList = 1
    case folder, smartFolder
}

/// The finer kinds of ``PHCollectionList``.
public enum PHCollectionListSubtype: Int, Sendable {
    case momentListCluster = 1
    case momentListYear
    case regularFolder = 100
    case rootFolder
    case smartFolderEvents = 200
    case smartFolderFaces
    case any = 0x7FFF_FFFF_FFFF_FFFF
}

/// The kinds of change that ``PHCollection/canPerform(_:)`` knows.
public enum PHCollectionEditOperation: Int, Sendable {
    case deleteContent = 1
    case removeContent, addContent, createContent, rearrangeContent, delete, rename
}
