import Foundation
import PhotosCore

extension PixelBuffer {
    /// Makes the Hald table that changes nothing, in 16 bits. Red counts fastest, and blue slowest.
    package init(haldLevel level: Int) throws(ImagingError) {
        let steps = level * level
        let side = steps * level
        let levels = (0..<steps).map { UInt16((Double($0) * 65535 / Double(steps - 1)).rounded()) }
        let colors = (0..<side * side).map { index in
            SIMD4(levels[index % steps], levels[index / steps % steps], levels[index / steps / steps], .max)
        }
        try self.init(
            size: PixelSize(width: side, height: side), hasAlpha: false,
            format: PixelFormat(isWide: false, depth: .sixteen), bytes: colors.withUnsafeBytes { Data($0) })
    }

    /// A picture of 16 bits as a PPM file.
    package var portablePixmap: Data {
        var samples: [UInt16] = []
        samples.reserveCapacity(size.width * size.height * 3)
        bytes.withUnsafeBytes { stored in
            for (index, sample) in stored.bindMemory(to: UInt16.self).enumerated()
            where index % Self.channelCount < 3 {
                samples.append(sample.bigEndian)
            }
        }
        return Data("P6 \(size.width) \(size.height) 65535\n".utf8) + samples.withUnsafeBytes { Data($0) }
    }
}
