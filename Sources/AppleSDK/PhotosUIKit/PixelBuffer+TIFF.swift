import Foundation
import PhotosFormats
import PhotosImaging

extension PixelBuffer {
    /// The pixels as one uncompressed strip. Nil beyond TIFF's limit of 4 GB.
    func tiffData() -> Data? {
        guard UInt32(exactly: bytes.count + 1024) != nil else { return nil }
        let uncompressed: UInt16 = 1
        let rgb: UInt16 = 2
        let plainAlpha: UInt16 = 2
        var writer = TIFFWriter()
        let strip = writer.add(bytes)
        return Data(
            writer.finish(with: [
                .imageWidth: TIFFValue(long: size.width), .imageHeight: TIFFValue(long: size.height),
                .bitsPerSample: TIFFValue(short: 8), .samplesPerPixel: TIFFValue(short: 4),
                .compression: TIFFValue(short: uncompressed), .photometricInterpretation: TIFFValue(short: rgb),
                .extraSamples: TIFFValue(short: plainAlpha), .stripOffsets: TIFFValue(long: strip),
                .rowsPerStrip: TIFFValue(long: size.height), .stripByteCounts: TIFFValue(long: bytes.count),
            ]))
    }
}
