import Photos
import PhotosCore
import PhotosEngine

extension ALAssetsLibrary {
    /// Saves pixels as a JPEG, with an orientation that says how to show them.
    public func writeImage(
        toSavedPhotosAlbum imageRef: CGImage!, orientation: ALAssetOrientation,
        completionBlock: ALAssetsLibraryWriteImageCompletionBlock!
    ) {
        let exif = (UIImage.Orientation(rawValue: orientation.rawValue) ?? .up).exif.rawValue
        writeImage(
            toSavedPhotosAlbum: imageRef, metadata: [kCGImagePropertyOrientation: exif],
            completionBlock: completionBlock)
    }

    /// Saves pixels as a JPEG, with ImageIO's properties.
    public func writeImage(
        toSavedPhotosAlbum imageRef: CGImage!, metadata: [AnyHashable: Any]!,
        completionBlock: ALAssetsLibraryWriteImageCompletionBlock!
    ) {
        save(completionBlock) {
            .photo(
                try LegacyContent.encode(metadata) { file, properties in
                    imageRef.map { CGImageDestinationAddImage(file, $0, properties) }
                })
        }
    }

    /// Saves a picture's bytes as they are. `metadata` overrides its own, and makes a JPEG of any other format.
    public func writeImageData(
        toSavedPhotosAlbum imageData: Data!, metadata: [AnyHashable: Any]!,
        completionBlock: ALAssetsLibraryWriteImageCompletionBlock!
    ) {
        save(completionBlock) { try LegacyContent(imageData, metadata: metadata) }
    }

    /// Saves a copy of a video file.
    public func writeVideoAtPath(
        toSavedPhotosAlbum videoPathURL: URL!, completionBlock: ALAssetsLibraryWriteVideoCompletionBlock!
    ) {
        save(completionBlock) { try LegacyContent(video: videoPathURL) }
    }

    /// Whether the file is a video in a container that can be saved.
    public func videoAtPathIs(compatibleWithSavedPhotosAlbum videoPathURL: URL!) -> Bool {
        (try? LegacyContent(video: videoPathURL)) != nil
    }

    /// Saves content as a new asset in the background, and records this program as its author.
    ///
    /// - Parameter original: The asset that the new one is a modified copy of.
    func save(
        _ completion: ((URL?, (any Error)?) -> Void)?, original: PHAsset? = nil,
        _ content: @escaping () throws -> LegacyContent
    ) {
        write(as: .addOnly, completion) { [photos] in
            let content = try content()
            var identifier = ""
            try photos.performChangesAndWait {
                let request = PHAssetCreationRequest.forAsset()
                switch content {
                case .photo(let data): request.addResource(with: .photo, data: data, options: nil)
                case .video(let url): request.addResource(with: .video, fileURL: url, options: nil)
                }
                identifier = request.placeholderForCreatedAsset?.localIdentifier ?? ""
            }
            // A program that may only add cannot fetch what it made.
            return try photos.engine().write { transaction in
                guard let made = try transaction.asset(uuid: LocalIdentifier.uuid(in: identifier)) else {
                    throw PhotoError(.notFound, "the new asset has been deleted already")
                }
                try transaction.setAuthor(photos.program ?? "", original: original?.record.id, of: made.id)
                return LegacyURL.asset(identifier, filename: made.filename)
            }
        }
    }

    /// Runs a write in the background, and gives `completion` its URL or a legacy error.
    func write(
        as level: PHAccessLevel, _ completion: ((URL?, (any Error)?) -> Void)?, _ body: @escaping () throws -> URL
    ) {
        perform(as: level, body) { result in
            switch result {
            case .success(let url): completion?(url, nil)
            case .failure(let error): completion?(nil, legacyError(error, otherwise: ALAssetsLibraryWriteFailedError))
            }
        }
    }
}
