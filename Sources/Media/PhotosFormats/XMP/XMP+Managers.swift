import PhotosCore

// What Lightroom, digiKam, darktable and their like note about a picture, beyond its words.
extension XMP {
    /// Whether the picture is flagged as a pick.
    var isPicked: Bool {
        text(.dynamicMedia, "pick") == "1" || text(.dynamicMedia, "good")?.lowercased() == "true"
            || text(.digiKam, "PickLabel") == "3"
    }

    /// Its stars. Windows gives them in hundredths, and an export of ours gives five to a favourite that has none.
    var rating: Int? {
        func number(_ namespace: Namespace, _ name: String) -> Int? {
            text(namespace, name).flatMap(Double.init).flatMap { Int(exactly: $0.rounded()) }
        }
        if let stars = number(.basic, "Rating") ?? number(.acdsee, "rating") {
            return stars == 5 && text(.openPhotoKit, "RatingIsFavorite") == "True" ? 0 : stars
        }
        return number(.microsoftPhoto, "Rating").map { percent in [1, 13, 38, 63, 88].count { percent >= $0 } }
    }

    package var statesOrientation: Bool { darktableOrientation != nil || text(.tiff, "Orientation") != nil }

    /// How the stored pixels are to be turned, whatever the file itself says. Nil if the sidecar leaves that to the
    /// file.
    ///
    /// - Parameter storedSize: Of the file's pixels. A sidecar that has its sides the other way round was written
    ///   before the pixels themselves were turned.
    package func orientation(forPixelsSized storedSize: PixelSize) -> Orientation? {
        if let turned = darktableOrientation { return turned }
        let width = (text(.tiff, "ImageWidth") ?? text(.exif, "PixelXDimension")).flatMap { Int($0) }
        let height = (text(.tiff, "ImageLength") ?? text(.exif, "PixelYDimension")).flatMap { Int($0) }
        guard let stated = text(.tiff, "Orientation").flatMap({ Int($0) }).flatMap(Orientation.init) else { return nil }
        let isStale = stated.swapsSides && width != height && width == storedSize.height && height == storedSize.width
        return isStale ? nil : stated
    }

    /// darktable keeps a turn as the last step of the module `flip` in its history. Steps after `history_end` are
    /// undone.
    private var darktableOrientation: Orientation? {
        let steps = items(.darktable, "history")
        let count = text(.darktable, "history_end").flatMap { Int($0) } ?? steps.count
        guard let step = steps.prefix(max(0, count)).last(where: { $0.field("operation") == "flip" }),
            step.field("enabled") != "0", let bits = step.field("params").flatMap({ Int($0.prefix(2), radix: 16) })
        else { return nil }
        // The bits flip the rows, flip the columns and swap the two. All of them set means "as the file says".
        let orientations: [Orientation] = [
            .up, .downMirrored, .upMirrored, .down, .leftMirrored, .right, .left, .rightMirrored,
        ]
        return orientations.indices.contains(bits) ? orientations[bits] : nil
    }
}
