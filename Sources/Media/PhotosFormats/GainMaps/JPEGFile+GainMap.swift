extension JPEGFile {
    /// A file has a few further pictures at most, and a damaged index could name thousands.
    private static let mostPictures = 16

    /// Where the JPEG of the gain map lies in the file, and how to read it. Nil when there is no sound one.
    package var gainMap: (range: Range<Int>, encoding: GainMapEncoding)? {
        for (_, picture) in furtherPictures.prefix(Self.mostPictures) {
            guard let map = try? JPEGFile(picture) else { continue }
            let encoding =
                map.isoGainMetadata.flatMap { GainMapEncoding(iso: $0.contents) }
                ?? GainMapEncoding(xmp: map.xmp.flatMap(XMP.init), exif: exif)
            if let encoding { return (picture.rangeInFile, encoding) }
        }
        return nil
    }
}
