import PhotosCore

/// How stored pixels must be turned to stand upright. The raw values are EXIF's.
@frozen public enum CGImagePropertyOrientation: UInt32, Sendable {
    case up = 1
    case upMirrored, down, downMirrored, leftMirrored, right, rightMirrored, left
}

extension CGImagePropertyOrientation {
    package init(exif: Orientation) { self = Self(rawValue: UInt32(exif.rawValue)) ?? .up }
}
