import PhotosCore

/// What a media file says about itself.
package struct MediaFacts: Sendable, Equatable {
    package let format: FileFormat
    /// The format's own, except that a movie file with sound alone is audio.
    package var mediaType: MediaType
    /// Upright. Empty where only a decoder can tell, and for most RAW files only the camera's claim.
    package var size = PixelSize.zero
    package var orientation = Orientation.up
    /// Seconds. Nil for a still, and where only a decoder can tell.
    package var duration: Double?
    /// When it was taken, the most trusted statement first.
    package var dates: [StatedDate] = []
    /// When the file was last saved, by its own account.
    package var modificationDate: StatedDate?
    package var location: Coordinate?
    package var camera = Camera()
    package var subtypes: MediaSubtypes = []
    package var traits: MediaTraits = []
    package var burstIdentifier: String?
    /// Equal in the still and the movie of a Live Photo.
    package var contentIdentifier: String?
    package var annotations = Annotations()
    /// The file ends before its structure does.
    package var isTruncated = false

    package init(format: FileFormat) {
        self.format = format
        mediaType = format.mediaType
        if format.isRAW { traits.insert(.raw) }
    }

    /// Reads any known format. Damaged metadata costs only its own fields.
    ///
    /// - Throws: ``FormatError`` if the format is unknown, or the file is too damaged to say what it holds.
    package init(_ source: ByteSource) throws {
        guard let format = FileFormat.detect(source) else { throw FormatError.unknownFormat }
        self.init(format: format)
        switch format {
        // The first QuickTime editors compressed the index, which leaves such a movie to the decoder.
        case .mov where Box.list(in: source)["moov"]?.children()["cmov"] != nil: break
        case _ where format.isQuickTime: read(try QuickTimeFile(source))
        case _ where format.mediaType == .image: read(try StillMetadata(source, format: format))
        case .avi, .wav: readRIFF(source)
        case .mts: readAVCHD(source)
        case .webm, .mkv: readMatroska(source)
        case .wmv: readASF(source)
        default: break
        }
    }
}

/// What a person wrote about a picture. All text is in composed form.
package struct Annotations: Sendable, Equatable {
    package var title: String?
    package var caption: String?
    package var keywords: [String] = []
    /// Stars up to 5, or -1 for a rejected picture.
    package var rating: Int?

    package init(title: String? = nil, caption: String? = nil, keywords: [String] = [], rating: Int? = nil) {
        func clean(_ text: String?) -> String? { text?.trimmed?.precomposedStringWithCanonicalMapping }
        var seen = Set<String>()
        self.title = clean(title)
        self.caption = clean(caption)
        self.keywords = keywords.compactMap(clean).filter { seen.insert($0).inserted }
        self.rating = rating.flatMap { (-1...5).contains($0) ? $0 : nil }
    }

    /// Takes each field that this lacks from `other`.
    package mutating func fill(from other: Annotations?) {
        title = title ?? other?.title
        caption = caption ?? other?.caption
        rating = rating ?? other?.rating
        if keywords.isEmpty { keywords = other?.keywords ?? [] }
    }
}

extension Coordinate {
    /// A position from a file. Devices with no fix write zero for both angles.
    package init?(statedLatitude latitude: Double?, longitude: Double?, altitude: Double? = nil) {
        guard let latitude, let longitude, latitude != 0 || longitude != 0 else { return nil }
        self.init(latitude: latitude, longitude: longitude, altitude: altitude)
    }

    /// An angle from its degrees, minutes and seconds, and its hemisphere's letter.
    static func angle(_ parts: [Double], hemisphere: String?) -> Double? {
        guard (1...3).contains(parts.count), parts.allSatisfy(\.isFinite) else { return nil }
        let size = zip(parts, [1.0, 60, 3600]).reduce(0) { $0 + abs($1.0) / $1.1 }
        return parts[0].sign == .minus || ["S", "W"].contains(hemisphere?.prefix(1).uppercased()) ? -size : size
    }
}
