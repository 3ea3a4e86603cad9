import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

extension CIImage.Contents {
    init(_ input: FilterInput) { self.init(node: ImageNode(.source { input }, extent: CGRect(input.size))) }

    init(_ image: CGImage) {
        let source = ImageNode.Content.source { () throws(ImagingError) in FilterInput(try image.pixelBuffer(.deep)) }
        self.init(node: ImageNode(source, extent: CGRect(image.size)), original: image, colorSpace: image.colorSpace)
    }

    /// Nil if the source has no picture.
    init?(_ source: CGImageSource?) {
        guard let source, let properties = CGImageSourceCopyPropertiesAtIndex(source, 0, nil) as? [String: Any],
            let width = properties[kCGImagePropertyPixelWidth] as? Int,
            let height = properties[kCGImagePropertyPixelHeight] as? Int
        else { return nil }
        self.init(FilterInput(source.source, size: PixelSize(width: width, height: height)))
        self.properties = properties
        // Display P3 holds all of sRGB too, so it is the safe choice for a profile that is not plainly sRGB.
        let profile = properties[kCGImagePropertyProfileName] as? String
        let isRAW = CGImageSourceGetType(source).flatMap(FileFormat.init(uti:))?.isRAW == true
        colorSpace = isRAW || profile?.contains("sRGB") == false ? .wide : .standard
    }

    func following(_ options: [CIImageOption: Any]?) -> Self {
        var contents = self
        if let given = options?[.properties] { contents.properties = given as? [String: Any] ?? [:] }
        guard Double(anyNumber: options?[.applyOrientationProperty]) ?? 0 != 0 else { return contents }
        return contents.upright(fromExif: Int32(anyWholeNumber: contents.properties[kCGImagePropertyOrientation]) ?? 1)
    }

    func upright(fromExif value: Int32) -> Self {
        guard let orientation = Orientation(rawValue: Int(value)), orientation != .up else { return self }
        var turned = Self(
            node: node.transformed(by: CGAffineTransform(uprighting: node.extent, orientation)), properties: properties,
            colorSpace: colorSpace)
        // Otherwise a file that is written from it would be turned twice.
        if properties[kCGImagePropertyOrientation] != nil {
            turned.properties[kCGImagePropertyOrientation] = NSNumber(value: 1)
        }
        return turned
    }
}

extension FilterInput {
    fileprivate init(_ pixels: PixelBuffer) {
        let layout = BitmapLayout(format: BitmapFormat(pixels.format), bytesPerRow: pixels.bytesPerRow)
        self.init(.bytes(pixels.bytes), size: pixels.size, bitmap: layout)
    }
}

extension CGRect {
    init(_ size: PixelSize) { self.init(origin: .zero, size: CGSize(size)) }
}

extension CGAffineTransform {
    /// Turns an extent upright, where y grows upwards, and leaves its origin where it is.
    init(uprighting extent: CGRect, _ orientation: Orientation) {
        let flip = CGAffineTransform(scaleX: 1, y: -1)
        self = flip.concatenating(CGAffineTransform(uprighting: CGSize.zero, orientation)).concatenating(flip)
        guard !extent.isNull, !extent.isEndless else { return }
        let turned = extent.applying(self)
        tx = extent.minX - turned.minX
        ty = extent.minY - turned.minY
    }
}
