// The catalog stores these raw values. All but `MediaTraits` are also Apple's.

package enum MediaType: Int, Sendable {
    case unknown, image, video, audio
}

package struct MediaSubtypes: OptionSet, Hashable, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    package static let panorama = Self(rawValue: 1 << 0)
    package static let hdr = Self(rawValue: 1 << 1)
    package static let screenshot = Self(rawValue: 1 << 2)
    package static let live = Self(rawValue: 1 << 3)
    package static let depthEffect = Self(rawValue: 1 << 4)
    package static let animation = Self(rawValue: 1 << 6)
    package static let spatial = Self(rawValue: 1 << 10)
    package static let streamed = Self(rawValue: 1 << 16)
    package static let highFrameRate = Self(rawValue: 1 << 17)
    package static let timelapse = Self(rawValue: 1 << 18)
    package static let screenRecording = Self(rawValue: 1 << 19)
    package static let cinematic = Self(rawValue: 1 << 21)
}

/// What Apple's API shows only through a smart album or a separate property.
package struct MediaTraits: OptionSet, Hashable, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    package static let selfie = Self(rawValue: 1 << 0)
    /// One of the asset's originals is a RAW file.
    package static let raw = Self(rawValue: 1 << 1)
    package static let longExposure = Self(rawValue: 1 << 2)
    package static let looping = Self(rawValue: 1 << 3)
    package static let bouncing = Self(rawValue: 1 << 4)
    /// A Live Photo whose movie is switched off.
    package static let liveDisabled = Self(rawValue: 1 << 5)
    /// In a RAW and JPEG pair, the RAW counts as the original.
    package static let prefersRAW = Self(rawValue: 1 << 6)
    package static let unableToUpload = Self(rawValue: 1 << 7)
}

/// The part that a file plays in an asset.
package enum ResourceRole: Int, Sendable, CaseIterable {
    case photo = 1
    case video, audio, alternatePhoto, fullSizePhoto, fullSizeVideo, adjustmentData, adjustmentBasePhoto
    case pairedVideo, fullSizePairedVideo, adjustmentBasePairedVideo, adjustmentBaseVideo
    case photoProxy = 19

    /// Whether it came from the camera, as opposed to an edit.
    package var isOriginal: Bool { [.photo, .video, .audio, .alternatePhoto, .pairedVideo].contains(self) }
    /// Whether it is the original that every asset has.
    package var isMain: Bool { self == .photo || self == .video || self == .audio }
}

/// The camera that took a picture.
package struct Camera: Hashable, Sendable {
    package var make: String?
    package var model: String?
    package var lens: String?

    package init(make: String? = nil, model: String? = nil, lens: String? = nil) {
        self.make = make
        self.model = model
        self.lens = lens
    }
}
