import Foundation
import PhotosCore

/// An asset's row number. It follows the order of addition, is local to one library and is never reused.
package typealias AssetID = Int

/// Where an asset came from. The raw values are Apple's.
package enum AssetSource: Int, Sendable {
    case userLibrary = 1
    case cloudShared = 2
    case synced = 4
}

/// An asset's metadata. Its files are ``ResourceRecord`` values.
package struct AssetRecord: Hashable, Sendable {
    /// The edit that an asset shows.
    package struct Adjustment: Hashable, Sendable {
        package var formatIdentifier: String
        package var formatVersion: String
        package var date: Date
        package var isByCamera: Bool

        package init(formatIdentifier: String, formatVersion: String, date: Date, isByCamera: Bool = false) {
            self.formatIdentifier = formatIdentifier
            self.formatVersion = formatVersion
            self.date = date
            self.isByCamera = isByCamera
        }
    }

    /// Zero until the record is inserted.
    package internal(set) var id: AssetID = 0
    /// The sequence number of the last change.
    package internal(set) var since = 0
    /// In upper case.
    package var uuid: String
    package var mediaType: MediaType
    // An empty literal would go through generic code, for each row that is read.
    package var subtypes = MediaSubtypes(rawValue: 0)
    package var traits = MediaTraits(rawValue: 0)
    package var source = AssetSource.userLibrary
    package var isFavorite = false
    package var isHidden = false

    package var captureDate: CaptureDate?
    package var addedAt: Date
    package var modifiedAt: Date
    package var trashedAt: Date?

    /// Upright, and of the edit if there is one.
    package var size = PixelSize.zero
    package var duration = 0.0
    package var location: Coordinate?
    /// `Town, Region, Country`. The library fills it in from ``location``.
    package var placeName: String?

    package var burstIdentifier: String?
    /// The library sees to it that each burst has exactly one representative.
    package var representsBurst = false
    package var isAutoPick = false
    package var isUserPick = false
    /// What pairs a Live Photo's still with its movie.
    package var contentIdentifier: String?

    /// The name, type identifier and size of the main original.
    package var filename: String
    package var contentType: String
    package var dataSize = 0

    package var title: String?
    package var caption: String?
    package var keywords: [String] = []
    package var people: [PersonTag] = []
    package var personDecisions: [PersonDecision] = []
    package var rating = 0
    package var camera = Camera()

    /// Raise it whenever the picture changes, so that observers see `assetContentChanged`.
    package var contentVersion = 0
    package var adjustment: Adjustment?

    package init(
        uuid: String = UUID().uuidString, mediaType: MediaType, filename: String, contentType: String, addedAt: Date
    ) {
        self.uuid = uuid
        self.mediaType = mediaType
        self.filename = filename
        self.contentType = contentType
        self.addedAt = addedAt
        modifiedAt = addedAt
    }

    /// Puts text in one normal form, so that equal words are equal bytes, and drops what is empty or repeated.
    package mutating func normalize() {
        /// Returns the text in composed form, or nil when it is empty.
        func tidy(_ text: String?) -> String? { text?.isEmpty == false ? text?.composed : nil }
        filename = filename.composed
        title = tidy(title)
        caption = tidy(caption)
        placeName = tidy(placeName)
        camera = Camera(make: tidy(camera.make), model: tidy(camera.model), lens: tidy(camera.lens))
        keywords = keywords.compactMap(tidy).withoutRepeats
        if !people.isEmpty { people = people.distinct }
        if !duration.isFinite { duration = 0 }
    }
}
