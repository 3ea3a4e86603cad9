// Clients meet private values of these enums, such as 1000000201 for Recently Deleted. Only an open C enum can
// hold any raw value and still be switched over.
#pragma once

/// The exact kind of an album or a smart album.
enum __attribute__((enum_extensibility(open))) PHAssetCollectionSubtype : long {
    /// An album that a person or an app made.
    PHAssetCollectionSubtypeAlbumRegular = 2,
    /// An event that was synced from a computer.
    PHAssetCollectionSubtypeAlbumSyncedEvent = 3,
    /// The photos of one person.
    PHAssetCollectionSubtypeAlbumSyncedFaces = 4,
    /// An album that was synced from a computer.
    PHAssetCollectionSubtypeAlbumSyncedAlbum = 5,
    /// An album of imported assets.
    PHAssetCollectionSubtypeAlbumImported = 6,
    /// My Photo Stream.
    PHAssetCollectionSubtypeAlbumMyPhotoStream = 100,
    /// A shared album.
    PHAssetCollectionSubtypeAlbumCloudShared = 101,
    /// A smart album of no particular kind.
    PHAssetCollectionSubtypeSmartAlbumGeneric = 200,
    /// Panoramas.
    PHAssetCollectionSubtypeSmartAlbumPanoramas = 201,
    /// Videos.
    PHAssetCollectionSubtypeSmartAlbumVideos = 202,
    /// Favorites.
    PHAssetCollectionSubtypeSmartAlbumFavorites = 203,
    /// Time-lapse videos.
    PHAssetCollectionSubtypeSmartAlbumTimelapses = 204,
    /// Hidden assets.
    PHAssetCollectionSubtypeSmartAlbumAllHidden = 205,
    /// Assets that were added recently.
    PHAssetCollectionSubtypeSmartAlbumRecentlyAdded = 206,
    /// Bursts.
    PHAssetCollectionSubtypeSmartAlbumBursts = 207,
    /// Slow-motion videos.
    PHAssetCollectionSubtypeSmartAlbumSlomoVideos = 208,
    /// The person's own assets.
    PHAssetCollectionSubtypeSmartAlbumUserLibrary = 209,
    /// Photos from a front camera.
    PHAssetCollectionSubtypeSmartAlbumSelfPortraits = 210,
    /// Screenshots.
    PHAssetCollectionSubtypeSmartAlbumScreenshots = 211,
    /// Portraits with a depth effect.
    PHAssetCollectionSubtypeSmartAlbumDepthEffect = 212,
    /// Live Photos.
    PHAssetCollectionSubtypeSmartAlbumLivePhotos = 213,
    /// Animated images.
    PHAssetCollectionSubtypeSmartAlbumAnimated = 214,
    /// Live Photos with the long exposure effect.
    PHAssetCollectionSubtypeSmartAlbumLongExposures = 215,
    /// Assets that could not be uploaded.
    PHAssetCollectionSubtypeSmartAlbumUnableToUpload = 216,
    /// RAW photos.
    PHAssetCollectionSubtypeSmartAlbumRAW = 217,
    /// Videos taken in Cinematic mode.
    PHAssetCollectionSubtypeSmartAlbumCinematic = 218,
    /// Spatial photos and videos.
    PHAssetCollectionSubtypeSmartAlbumSpatial = 219,
    /// Recordings of a screen.
    PHAssetCollectionSubtypeSmartAlbumScreenRecordings = 220,
    /// In a fetch, matches every subtype.
    PHAssetCollectionSubtypeAny = __LONG_MAX__,
};

/// The part that a file plays in its asset.
enum __attribute__((enum_extensibility(open))) PHAssetResourceType : long {
    /// The original photo.
    PHAssetResourceTypePhoto = 1,
    /// The original video.
    PHAssetResourceTypeVideo = 2,
    /// The original sound.
    PHAssetResourceTypeAudio = 3,
    /// The other half of a RAW and JPEG pair.
    PHAssetResourceTypeAlternatePhoto = 4,
    /// The edited photo.
    PHAssetResourceTypeFullSizePhoto = 5,
    /// The edited video.
    PHAssetResourceTypeFullSizeVideo = 6,
    /// The editor's description of the edit.
    PHAssetResourceTypeAdjustmentData = 7,
    /// The photo that the edit started from.
    PHAssetResourceTypeAdjustmentBasePhoto = 8,
    /// A Live Photo's original movie.
    PHAssetResourceTypePairedVideo = 9,
    /// A Live Photo's edited movie.
    PHAssetResourceTypeFullSizePairedVideo = 10,
    /// The Live Photo movie that the edit started from.
    PHAssetResourceTypeAdjustmentBasePairedVideo = 11,
    /// The video that the edit started from.
    PHAssetResourceTypeAdjustmentBaseVideo = 12,
    /// A stand-in for a photo that the camera has not finished processing.
    PHAssetResourceTypePhotoProxy = 19,
};
