import Foundation

/// The kinds of ``PHAssetCollection``.
public enum PHAssetCollectionType: Int, Sendable {
    /// An album whose members someone chose.
    case album = 1
    /// An album whose members follow from a rule, such as Favorites.
    case smartAlbum
    /// Assets that were taken close together in time and place.
    case moment
}

/// The kinds of ``PHCollectionList``.
public enum PHCollectionListType: Int, Sendable {
    /// A group of moments.
    case momentList = 1
    /// A folder of albums and other folders.
    case folder
    /// A folder that the library fills by itself.
    case smartFolder
}

/// The finer kinds of ``PHCollectionList``.
public enum PHCollectionListSubtype: Int, Sendable {
    /// Moments that lie close together.
    case momentListCluster = 1
    /// The moments of one year.
    case momentListYear
    /// A folder that a person or an app made.
    case regularFolder = 100
    /// The folder that holds the top-level albums and folders.
    case rootFolder
    /// The events that were synced from a computer.
    case smartFolderEvents = 200
    /// The albums of people.
    case smartFolderFaces
    /// In a fetch, matches every subtype.
    case any = 0x7FFF_FFFF_FFFF_FFFF
}

/// The kinds of change that ``PHCollection/canPerform(_:)`` knows.
public enum PHCollectionEditOperation: Int, Sendable {
    /// Deleting the collection's members from the library.
    case deleteContent = 1
    /// Taking members out of the collection.
    case removeContent
    /// Adding members that exist already.
    case addContent
    /// Creating new members in the collection.
    case createContent
    /// Changing the order of the members.
    case rearrangeContent
    /// Deleting the collection itself.
    case delete
    /// Changing the collection's title.
    case rename
}
