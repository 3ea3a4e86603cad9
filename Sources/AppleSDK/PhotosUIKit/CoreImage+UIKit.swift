import PhotosCoreImage

extension CIColor {
    public convenience init(color: UIColor) { self.init(cgColor: color.cgColor) }
}

extension CIImage {
    /// The image's pixels as they are stored. Nil for an empty image.
    public convenience init?(image: UIImage, options: [CIImageOption: Any]?) {
        guard let pixels = image.cgImage else { return nil }
        var options = options ?? [:]
        // That is where `applyOrientationProperty` looks.
        options[.properties] =
            options[.properties] ?? [kCGImagePropertyOrientation: image.imageOrientation.exif.rawValue]
        self.init(cgImage: pixels, options: options)
    }
}
