/// The number of a TIFF entry. Its meaning depends on the directory that it is in.
package struct TIFFTag: Hashable, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    // The main directory and other pictures.
    package static let subfileType = Self(rawValue: 0x00FE)
    package static let imageWidth = Self(rawValue: 0x0100)
    package static let imageHeight = Self(rawValue: 0x0101)
    package static let bitsPerSample = Self(rawValue: 0x0102)
    package static let compression = Self(rawValue: 0x0103)
    package static let photometricInterpretation = Self(rawValue: 0x0106)
    package static let imageDescription = Self(rawValue: 0x010E)
    package static let make = Self(rawValue: 0x010F)
    package static let model = Self(rawValue: 0x0110)
    package static let stripOffsets = Self(rawValue: 0x0111)
    package static let orientation = Self(rawValue: 0x0112)
    package static let samplesPerPixel = Self(rawValue: 0x0115)
    package static let rowsPerStrip = Self(rawValue: 0x0116)
    package static let stripByteCounts = Self(rawValue: 0x0117)
    package static let modifyDate = Self(rawValue: 0x0132)
    package static let tileOffsets = Self(rawValue: 0x0144)
    package static let tileByteCounts = Self(rawValue: 0x0145)
    package static let subdirectories = Self(rawValue: 0x014A)
    package static let extraSamples = Self(rawValue: 0x0152)
    package static let xmp = Self(rawValue: 0x02BC)
    package static let rating = Self(rawValue: 0x4746)
    package static let cfaPattern = Self(rawValue: 0x828E)
    package static let iptc = Self(rawValue: 0x83BB)
    package static let photoshopResources = Self(rawValue: 0x8649)
    package static let exifDirectory = Self(rawValue: 0x8769)
    package static let gpsDirectory = Self(rawValue: 0x8825)
    package static let windowsTitle = Self(rawValue: 0x9C9B)
    package static let windowsComment = Self(rawValue: 0x9C9C)
    package static let windowsKeywords = Self(rawValue: 0x9C9E)
    package static let dngVersion = Self(rawValue: 0xC612)
    package static let defaultCropSize = Self(rawValue: 0xC620)

    // The Exif directory.
    package static let dateTimeOriginal = Self(rawValue: 0x9003)
    package static let dateTimeDigitized = Self(rawValue: 0x9004)
    package static let offsetTime = Self(rawValue: 0x9010)
    package static let offsetTimeOriginal = Self(rawValue: 0x9011)
    package static let offsetTimeDigitized = Self(rawValue: 0x9012)
    package static let makerNote = Self(rawValue: 0x927C)
    package static let userComment = Self(rawValue: 0x9286)
    package static let subsecond = Self(rawValue: 0x9290)
    package static let subsecondOriginal = Self(rawValue: 0x9291)
    package static let subsecondDigitized = Self(rawValue: 0x9292)
    package static let colorSpace = Self(rawValue: 0xA001)
    package static let pixelWidth = Self(rawValue: 0xA002)
    package static let pixelHeight = Self(rawValue: 0xA003)
    package static let interoperabilityDirectory = Self(rawValue: 0xA005)
    package static let customRendered = Self(rawValue: 0xA401)
    package static let lensModel = Self(rawValue: 0xA434)

    // The interoperability directory.
    package static let interoperabilityIndex = Self(rawValue: 0x0001)

    // The GPS directory.
    package static let latitudeReference = Self(rawValue: 0x0001)
    package static let latitude = Self(rawValue: 0x0002)
    package static let longitudeReference = Self(rawValue: 0x0003)
    package static let longitude = Self(rawValue: 0x0004)
    package static let altitudeReference = Self(rawValue: 0x0005)
    package static let altitude = Self(rawValue: 0x0006)
    package static let gpsTime = Self(rawValue: 0x0007)
    package static let gpsDate = Self(rawValue: 0x001D)

    // Apple's maker note.
    package static let appleHDRImageType = Self(rawValue: 0x000A)
    package static let appleBurstIdentifier = Self(rawValue: 0x000B)
    package static let appleContentIdentifier = Self(rawValue: 0x0011)
    package static let appleCaptureType = Self(rawValue: 0x0014)
    package static let appleHDRHeadroom = Self(rawValue: 0x0021)
    package static let appleCameraType = Self(rawValue: 0x002E)
    package static let appleHDRGain = Self(rawValue: 0x0030)

    // The index of a multi-picture JPEG.
    package static let pictureEntries = Self(rawValue: 0xB002)
}
