/// The name of an option of a context.
public struct CIContextOption: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }

    /// The `CGColorSpace` that filters work in, which by default is linear sRGB. `NSNull` stands for sRGB.
    public static let workingColorSpace = Self(rawValue: "working_color_space")
    /// The `CGColorSpace` of a result for which the call names none, which by default is sRGB.
    public static let outputColorSpace = Self(rawValue: "output_color_space")
    /// With false, the pixels of a bitmap or a pixel buffer are not premultiplied.
    public static let outputPremultiplied = Self(rawValue: "output_premultiplied")
    /// With true, rendering waits while pictures are being decoded for the screen.
    public static let priorityRequestLow = Self(rawValue: "priority_request_low")

    // These are hints that change nothing here: filters always run on the processor in 32-bit floats, average what they
    // shrink, and keep nothing between renders.
    public static let useSoftwareRenderer = Self(rawValue: "software_renderer")
    public static let workingFormat = Self(rawValue: "working_format")
    public static let highQualityDownsample = Self(rawValue: "high_quality_downsample")
    public static let cacheIntermediates = Self(rawValue: "kCIContextCacheIntermediates")
    public static let allowLowPower = Self(rawValue: "kCIContextAllowLowPower")
    public static let name = Self(rawValue: "kCIContextName")
}

/// The name of an option for writing an image. Its raw value is one of ImageIO's keys.
public struct CIImageRepresentationOption: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }
}
