import Foundation
import PhotosCore
import PhotosImaging

/// How a network wants its pixels: which colour each plane has, and what is done to a sample of 8 bits.
struct PixelScaling {
    /// For each plane, 0 for red, 1 for green or 2 for blue.
    let colors: [Int]
    /// What is subtracted in each plane.
    let means: [Float]
    let divisor: Float

    static let centredRGB = PixelScaling(colors: [0, 1, 2], means: [127.5, 127.5, 127.5], divisor: 127.5)
    static let centredBGR = PixelScaling(colors: [2, 1, 0], means: [127.5, 127.5, 127.5], divisor: 127.5)
}

extension Tensor {
    /// A picture as three planes. With a larger `size`, the picture lies at the top left and the rest is zero.
    init(_ picture: PixelBuffer, as scaling: PixelScaling, paddedTo size: PixelSize? = nil) {
        let size = size ?? picture.size
        var values = [Float](repeating: 0, count: 3 * size.width * size.height)
        picture.bytes.withUnsafeBytes { samples in
            for (plane, color) in scaling.colors.enumerated() {
                let mean = scaling.means[plane]
                for y in 0..<picture.size.height {
                    let source = y * picture.bytesPerRow + color
                    let target = (plane * size.height + y) * size.width
                    for x in 0..<picture.size.width {
                        let sample = Float(samples[source + x * PixelBuffer.channelCount])
                        values[target + x] = (sample - mean) / scaling.divisor
                    }
                }
            }
        }
        self.init(shape: [1, 3, size.height, size.width], values: values)
    }
}
