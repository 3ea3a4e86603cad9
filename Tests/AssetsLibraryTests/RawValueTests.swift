import AssetsLibrary
import Testing

/// Clients store and compare raw values, so each must be the one in Apple's headers.
struct RawValueTests {
    private func check<Value: RawRepresentable>(_ type: Value.Type, _ pairs: KeyValuePairs<Value, Value.RawValue>)
    where Value.RawValue: Equatable {
        for (value, raw) in pairs { #expect(value.rawValue == raw, "\(type) \(value)") }
    }

    @Test func enumsAndOptionSets() {
        check(PHAccessLevel.self, [.addOnly: 1, .readWrite: 2])
        check(PHAsset.AdjustmentsState.self, [.cameraAutoAdjusted: 3, .none: 0, .userAdjusted: 2])
        check(PHAsset.OriginalResourceChoice.self, [.compressed: 0, .raw: 1])
        check(
            PHAsset.PlaybackStyle.self,
            [.image: 1, .imageAnimated: 2, .livePhoto: 3, .unsupported: 0, .video: 4, .videoLooping: 5])
        check(PHAsset.PlaybackVariation.self, [.autoloop: 1, .longExposure: 3, .mirror: 2, .none: 0])
        check(PHAsset.Rating.self, [.five: 5, .four: 4, .one: 1, .three: 3, .two: 2, .unset: 0])
        check(PHAssetBurstSelectionType.self, [.autoPick: 1, .userPick: 2])
        check(
            PHAssetCollectionSubtype.self,
            [
                .albumCloudShared: 101, .albumImported: 6, .albumMyPhotoStream: 100, .albumRegular: 2,
                .albumSyncedAlbum: 5, .albumSyncedEvent: 3, .albumSyncedFaces: 4, .any: Int.max,
                .smartAlbumAllHidden: 205, .smartAlbumAnimated: 214, .smartAlbumBursts: 207, .smartAlbumCinematic: 218,
                .smartAlbumDepthEffect: 212, .smartAlbumFavorites: 203, .smartAlbumGeneric: 200,
                .smartAlbumLivePhotos: 213, .smartAlbumLongExposures: 215, .smartAlbumPanoramas: 201,
                .smartAlbumRAW: 217, .smartAlbumRecentlyAdded: 206, .smartAlbumScreenRecordings: 220,
                .smartAlbumScreenshots: 211, .smartAlbumSelfPortraits: 210, .smartAlbumSlomoVideos: 208,
                .smartAlbumSpatial: 219, .smartAlbumTimelapses: 204, .smartAlbumUnableToUpload: 216,
                .smartAlbumUserLibrary: 209, .smartAlbumVideos: 202,
            ])
        check(PHAssetCollectionType.self, [.album: 1, .moment: 3, .smartAlbum: 2])
        check(PHAssetEditOperation.self, [.content: 2, .delete: 1, .properties: 3])
        check(
            PHAssetMediaSubtype.self,
            [
                .photoAnimation: 64, .photoDepthEffect: 16, .photoHDR: 2, .photoLive: 8, .photoPanorama: 1,
                .photoScreenshot: 4, .spatialMedia: 1024, .videoCinematic: 2_097_152, .videoHighFrameRate: 131072,
                .videoScreenRecording: 524288, .videoStreamed: 65536, .videoTimelapse: 262144,
            ])
        check(PHAssetMediaType.self, [.audio: 3, .image: 1, .unknown: 0, .video: 2])
        check(
            PHAssetResourceType.self,
            [
                .adjustmentBasePairedVideo: 11, .adjustmentBasePhoto: 8, .adjustmentBaseVideo: 12, .adjustmentData: 7,
                .alternatePhoto: 4, .audio: 3, .fullSizePairedVideo: 10, .fullSizePhoto: 5, .fullSizeVideo: 6,
                .pairedVideo: 9, .photo: 1, .photoProxy: 19, .video: 2,
            ])
        check(PHAssetSourceType.self, [.typeCloudShared: 2, .typeUserLibrary: 1, .typeiTunesSynced: 4])
        check(PHAuthorizationStatus.self, [.authorized: 3, .denied: 2, .limited: 4, .notDetermined: 0, .restricted: 1])
        check(
            PHCollectionEditOperation.self,
            [
                .addContent: 3, .createContent: 4, .delete: 6, .deleteContent: 1, .rearrangeContent: 5,
                .removeContent: 2, .rename: 7,
            ])
        check(
            PHCollectionListSubtype.self,
            [
                .any: Int.max, .momentListCluster: 1, .momentListYear: 2, .regularFolder: 100, .rootFolder: 101,
                .smartFolderEvents: 200, .smartFolderFaces: 201,
            ])
        check(PHCollectionListType.self, [.folder: 2, .momentList: 1, .smartFolder: 3])
        check(PHImageContentMode.self, [.aspectFill: 1, .aspectFit: 0, .default: 0])
        check(PHImageRequestOptionsDeliveryMode.self, [.fastFormat: 2, .highQualityFormat: 1, .opportunistic: 0])
        check(PHImageRequestOptionsResizeMode.self, [.exact: 2, .fast: 1, .none: 0])
        check(PHImageRequestOptionsVersion.self, [.current: 0, .original: 2, .unadjusted: 1])
        check(PHObjectType.self, [.asset: 1, .assetCollection: 2, .collectionList: 3])
        check(
            PHPhotosError.Code.self,
            [
                .accessRestricted: 3310, .accessUserDenied: 3311, .changeNotSupported: 3300, .identifierNotFound: 3201,
                .internalError: -1, .invalid: -1, .invalidResource: 3302, .libraryInFileProviderSyncRoot: 5423,
                .libraryVolumeOffline: 3114, .limitExceeded: 3307, .missingResource: 3303,
                .multipleIdentifiersFound: 3202, .networkAccessRequired: 3164, .networkError: 3169,
                .notEnoughSpace: 3305, .operationInterrupted: 3301, .persistentChangeDetailsUnavailable: 3210,
                .persistentChangeTokenExpired: 3105, .relinquishingLibraryBundleToWriter: 3142,
                .requestNotSupportedForAsset: 3306, .switchingSystemPhotoLibrary: 3143, .userCancelled: 3072,
            ])
        check(
            PHPhotosError.Code.self,
            [
                PHPhotosError.accessRestricted: 3310, PHPhotosError.accessUserDenied: 3311,
                PHPhotosError.changeNotSupported: 3300, PHPhotosError.identifierNotFound: 3201,
                PHPhotosError.internalError: -1, PHPhotosError.invalid: -1, PHPhotosError.invalidResource: 3302,
                PHPhotosError.libraryInFileProviderSyncRoot: 5423, PHPhotosError.libraryVolumeOffline: 3114,
                PHPhotosError.limitExceeded: 3307, PHPhotosError.missingResource: 3303,
                PHPhotosError.multipleIdentifiersFound: 3202, PHPhotosError.networkAccessRequired: 3164,
                PHPhotosError.networkError: 3169, PHPhotosError.notEnoughSpace: 3305,
                PHPhotosError.operationInterrupted: 3301, PHPhotosError.persistentChangeDetailsUnavailable: 3210,
                PHPhotosError.persistentChangeTokenExpired: 3105,
                PHPhotosError.relinquishingLibraryBundleToWriter: 3142, PHPhotosError.requestNotSupportedForAsset: 3306,
                PHPhotosError.switchingSystemPhotoLibrary: 3143, PHPhotosError.userCancelled: 3072,
            ])
        check(
            PHVideoRequestOptionsDeliveryMode.self,
            [.automatic: 0, .fastFormat: 3, .highQualityFormat: 1, .mediumQualityFormat: 2])
        check(PHVideoRequestOptionsVersion.self, [.current: 0, .original: 1])
        check(
            ALAssetOrientation.self,
            [
                .down: 1, .downMirrored: 5, .left: 2, .leftMirrored: 6, .right: 3, .rightMirrored: 7, .up: 0,
                .upMirrored: 4,
            ])
        check(ALAuthorizationStatus.self, [.authorized: 3, .denied: 2, .notDetermined: 0, .restricted: 1])
    }

    @Test func constants() {
        #expect(PHInvalidAssetResourceDataRequestID == 0)
        #expect(PHInvalidImageRequestID == 0)
        #expect(PHLivePhotoRequestIDInvalid == 0)
        #expect(PHPhotosErrorInvalid == -1)
        #expect(PHPhotosErrorLibraryVolumeOffline == 3114)
        #expect(PHPhotosErrorRelinquishingLibraryBundleToWriter == 3142)
        #expect(PHPhotosErrorSwitchingSystemPhotoLibrary == 3143)
        #expect(PHPhotosErrorUserCancelled == 3072)
        #expect(ALAssetsGroupAlbum == 2)
        #expect(ALAssetsGroupAll == 4_294_967_295)
        #expect(ALAssetsGroupEvent == 4)
        #expect(ALAssetsGroupFaces == 8)
        #expect(ALAssetsGroupLibrary == 1)
        #expect(ALAssetsGroupPhotoStream == 32)
        #expect(ALAssetsGroupSavedPhotos == 16)
        #expect(ALAssetsLibraryAccessGloballyDeniedError == -3312)
        #expect(ALAssetsLibraryAccessUserDeniedError == -3311)
        #expect(ALAssetsLibraryDataUnavailableError == -3310)
        #expect(ALAssetsLibraryUnknownError == -1)
        #expect(ALAssetsLibraryWriteBusyError == -3301)
        #expect(ALAssetsLibraryWriteDataEncodingError == -3304)
        #expect(ALAssetsLibraryWriteDiskSpaceError == -3305)
        #expect(ALAssetsLibraryWriteFailedError == -3300)
        #expect(ALAssetsLibraryWriteIncompatibleDataError == -3303)
        #expect(ALAssetsLibraryWriteInvalidDataError == -3302)
        #expect(PHContentEditingInputResultIsInCloudKey == "PHContentEditingInputResultIsInCloudKey")
        #expect(PHImageErrorKey == "PHImageErrorKey")
        #expect(PHImageResultIsDegradedKey == "PHImageResultIsDegradedKey")
        #expect(PHImageResultIsInCloudKey == "PHImageResultIsInCloudKey")
        #expect(PHImageResultRequestIDKey == "PHImageResultRequestIDKey")
        #expect(PHLivePhotoInfoIsDegradedKey == "PHLivePhotoInfoIsDegradedKey")
        #expect(PHPhotosError.errorDomain == "PHPhotosErrorDomain")
        #expect(PHPhotosErrorDomain == "PHPhotosErrorDomain")
        #expect(ALAssetPropertyOrientation == "ALAssetPropertyOrientation")
        #expect(ALAssetPropertyType == "ALAssetPropertyType")
        #expect(ALAssetTypePhoto == "ALAssetTypePhoto")
        #expect(ALAssetsGroupPropertyName == "ALAssetsGroupPropertyName")
        #expect(ALAssetsGroupPropertyType == "ALAssetsGroupPropertyType")
        #expect(ALAssetsLibraryErrorDomain == "ALAssetsLibraryErrorDomain")
    }
}
