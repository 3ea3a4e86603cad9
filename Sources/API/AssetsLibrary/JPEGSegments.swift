import Foundation

/// A JPEG cut into the segments of its header and its coded picture, so that its metadata can change without a loss.
struct JPEGSegments {
    private static let startOfImage = Data([0xFF, 0xD8])
    private static let startOfScan: UInt8 = 0xDA
    /// APP1 holds EXIF and XMP, and APP13 holds IPTC.
    private static let metadataMarkers: Set<UInt8> = [0xE1, 0xED]

    private var metadata = Data()
    /// Everything else in its order, such as the colour profile, the tables and the coded picture.
    private var picture = Data()

    /// Nil for what is not a well-formed JPEG.
    init?(_ file: Data) {
        guard file.starts(with: Self.startOfImage) else { return nil }
        var rest = file.dropFirst(Self.startOfImage.count)
        while case let head = Array(rest.prefix(4)), head.count == 4, head[0] == 0xFF {
            if head[1] == Self.startOfScan {
                picture += rest
                return
            }
            // The length counts itself, but not the marker.
            let segment = rest.prefix(2 + Int(head[2]) << 8 + Int(head[3]))
            if Self.metadataMarkers.contains(head[1]) { metadata += segment } else { picture += segment }
            rest = rest.dropFirst(segment.count)
        }
        return nil
    }

    func file(withMetadataOf other: JPEGSegments) -> Data { Self.startOfImage + other.metadata + picture }
}
