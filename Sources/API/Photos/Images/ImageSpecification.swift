import Foundation
import PhotosCore
import PhotosEngine

/// What a client asked for, checked, and safe from later changes to its options.
struct ImageSpecification: Hashable, Sendable {
    /// No picture has a side near this, so a larger target is a mistake in the client's arithmetic.
    private static let longestSide = 1 << 20
    /// How far a crop may overhang, for the rounding in a client's own arithmetic.
    private static let cropSlack = 0.001

    let framing: Framing
    let version: AssetFiles.Version
    let allowsNetwork: Bool
    let color: ColorRequest
    var acceptsDegraded: Bool

    init(_ targetSize: CGSize, _ contentMode: PHImageContentMode, _ options: PHImageRequestOptions?) throws(PhotoError)
    {
        allowsNetwork = options?.isNetworkAccessAllowed ?? false
        let options = options ?? PHImageRequestOptions()
        version = AssetFiles.Version(options.version)
        color = ColorRequest(options)
        acceptsDegraded = options.deliveryMode == .fastFormat && !options.isSynchronous
        guard targetSize != PHImageManagerMaximumSize else {
            framing = .full
            return
        }
        let isFine = options.isSynchronous || options.deliveryMode == .highQualityFormat
        let fills = contentMode == .aspectFill
        let boundingSize = try Self.boundingSize(targetSize, fills: fills)
        let crop = try Self.crop(options.normalizedCropRect)
        framing =
            switch options.resizeMode {
            case .none: .full
            case .fast: .atLeast(boundingSize, fills: fills)
            case .exact: .exactly(boundingSize, fills: fills, crop: crop, isFine: isFine)
            }
    }

    func request(for media: AssetMedia) throws(PhotoError) -> RenditionRequest {
        var request = RenditionRequest(try media.picture(version), framing, acceptsDegraded: acceptsDegraded)
        request.color = color
        return request
    }

    /// Converts a target size to pixels, or throws if it is not valid. To fit a width alone, clients give a huge
    /// height, so one huge side is no mistake when fitting.
    private static func boundingSize(_ size: CGSize, fills: Bool) throws(PhotoError) -> PixelSize {
        func refusal(_ cause: String) -> PhotoError {
            PhotoError(.notSupportedForAsset, "the target size \(size.width) x \(size.height) \(cause)")
        }
        guard size.width > 0, size.height > 0 else {
            throw refusal("must be two positive numbers, or PHImageManagerMaximumSize")
        }
        let limit = CGFloat(longestSide)
        guard (fills ? max(size.width, size.height) : min(size.width, size.height)) <= limit else {
            throw refusal("is too large: use PHImageManagerMaximumSize for the full size")
        }
        func pixels(_ side: CGFloat) -> Int { max(1, Int(min(side, limit).rounded())) }
        return PixelSize(width: pixels(size.width), height: pixels(size.height))
    }

    private static func crop(_ rect: CGRect) throws(PhotoError) -> Framing.Crop? {
        guard rect != .zero else { return nil }
        let x = Double(rect.origin.x)
        let y = Double(rect.origin.y)
        let width = Double(rect.size.width)
        let height = Double(rect.size.height)
        guard width > 0, height > 0, [x, y, x + width, y + height].allSatisfy((-cropSlack...1 + cropSlack).contains)
        else {
            throw PhotoError(
                .notSupportedForAsset,
                "the normalizedCropRect of \(width) x \(height) at \(x), \(y) must have an area and lie between 0 and 1"
            )
        }
        return Framing.Crop(across: x...x + width, down: y...y + height)
    }
}

extension ColorRequest {
    fileprivate init(_ options: PHImageRequestOptions) {
        let headroom = Float(options.targetHDRHeadroom)
        self =
            if !options.preferHDR {
                .standard
            } else if headroom == 1 {
                ColorRequest(range: .deep)
            } else {
                ColorRequest(range: .hdr, headroom: headroom > 1 ? headroom : nil)
            }
    }
}

extension AssetFiles.Version {
    init(_ version: PHImageRequestOptionsVersion) {
        self =
            switch version {
            case .current: .current
            case .unadjusted: .unadjusted
            case .original: .original
            }
    }
}
