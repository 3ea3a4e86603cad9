import Photos

/// Square pictures of single faces.
enum FacePictures {
    private static let side = 320
    /// How much wider the square is than the face, so that the hair and the chin show.
    private static let margin = 1.6

    /// Answers with the square around the request's `region`.
    static func face(in asset: PHAsset, for request: Request) throws -> Response {
        guard let region = request["region"].flatMap(CGRect.init(text:)) else {
            throw HTTPError(400, "region must be four fractions of the picture: x,y,width,height")
        }
        let square = square(around: region, in: asset)
        let shown = try PHAssetResource.assetResource(for: asset, version: .current)
        let isHere = shown.location != .remote
        let image = try isHere ? crop(asset, to: square, for: request) : cropThumbnail(of: asset, to: square)
        guard let data = image?.jpegData(compressionQuality: 0.86) else {
            throw HTTPError(500, "cannot encode a face of \(asset.filename)")
        }
        return Response(.bytes(data), type: "image/jpeg", caching: isHere ? shown.caching(for: request) : "no-store")
    }

    private static func crop(_ asset: PHAsset, to square: CGRect, for request: Request) throws -> UIImage? {
        let options = PHImageRequestOptions()
        options.resizeMode = .exact
        options.normalizedCropRect = square
        return try PHImageManager().requestImageAndWait(
            for: asset, targetSize: CGSize(width: side, height: side), contentMode: .aspectFit, options: options,
            while: { !request.isAbandoned })
    }

    /// A cover is no reason to download an original.
    private static func cropThumbnail(of asset: PHAsset, to square: CGRect) throws -> UIImage? {
        guard let whole = try UIImage(data: PHImageManager().thumbnailData(for: asset).0)?.cgImage else { return nil }
        let scale = CGAffineTransform(scaleX: CGFloat(whole.width), y: CGFloat(whole.height))
        return whole.cropping(to: square.applying(scale)).map(UIImage.init(cgImage:))
    }

    /// The part of the picture, in fractions, that is square in pixels and has the face in its middle if it can.
    private static func square(around region: CGRect, in asset: PHAsset) -> CGRect {
        let pictureWidth = Double(max(1, asset.pixelWidth))
        let pictureHeight = Double(max(1, asset.pixelHeight))
        let wanted = margin * max(region.width * pictureWidth, region.height * pictureHeight)
        let pixels = min(wanted, pictureWidth, pictureHeight)
        let width = pixels / pictureWidth
        let height = pixels / pictureHeight
        return CGRect(
            x: min(max(region.midX - width / 2, 0), 1 - width), y: min(max(region.midY - height / 2, 0), 1 - height),
            width: width, height: height)
    }
}

// The API writes a face's region as `x,y,width,height`.
extension CGRect {
    var text: String { [minX, minY, width, height].map { String(format: "%.6f", Double($0)) }.joined(separator: ",") }

    fileprivate init?(text: String) {
        let numbers = text.split(separator: ",").compactMap { Double($0) }
        guard numbers.count == 4, numbers.allSatisfy((0...1).contains), numbers[2] > 0, numbers[3] > 0 else {
            return nil
        }
        self.init(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
    }
}
