/// The kinds of album that an import makes. The catalog stores Apple's raw values of `PHAssetCollectionSubtype`.
enum AlbumSubtype: Int {
    case regular = 2
    case syncedEvent = 3
    case syncedFaces = 4
    case syncedAlbum = 5
    case imported = 6
    case cloudShared = 101
}
