import Foundation
import PhotosCore
import PhotosImaging

/// Chooses gentle settings for a picture from the spread of its tones and colours.
struct Enhancement {
    /// The luminance of each sample, darkest first. White is 1.
    private let tones: [Double]
    /// How far the samples are from grey on average, from 0 to 1.
    private let colorfulness: Double

    static func settings(for content: EditedContent) throws -> [Slider: Double] {
        let side = 256
        var request = RenderRequest(target: .fit(PixelSize(width: side, height: side)))
        request.previews = content.isRAW ? .never : .any
        return try content.render(request).pixels.map { Enhancement($0).settings } ?? [:]
    }

    private init(_ pixels: PixelBuffer) {
        let samples = pixels.light.samples(perSide: 64).filter { $0.w > 0.5 }
        tones = samples.map { Double($0.luminance) }.sorted()
        let distances = samples.map { sample in
            let levels = SIMD3(sample.x, sample.y, sample.z).squareRoot()
            return Double(levels.max() - levels.min())
        }
        colorfulness = distances.reduce(0, +) / Double(max(distances.count, 1))
    }

    /// The luminance that this share of the picture is darker than.
    private func tone(at share: Double) -> Double { max(tones[Int(share * Double(tones.count - 1))], 1e-4) }

    private var settings: [Slider: Double] {
        guard !tones.isEmpty else { return [:] }
        let middleGrey = 0.18
        // The middle tone goes part of the way to grey, so that night stays night and snow stays white. Brightening
        // stops where it would burn the highlights out.
        let wanted = 0.6 * log2(middleGrey / tone(at: 0.5))
        let room = max(log2(1.1 / tone(at: 0.99)), 0)
        let exposure = wanted > 0 ? min(wanted, room, 2) : max(wanted / 2, -0.3)
        /// How bright a tone looks after that, from 0 to 1.
        func brightness(at share: Double) -> Double { (tone(at: share) * exp2(exposure)).squareRoot() }
        let spread = brightness(at: 0.95) - brightness(at: 0.05)
        // Contrast pulls tones away from the middle, so it would only darken a dark picture, or bleach a light one.
        let centredness = (1 - 3 * abs(brightness(at: 0.5) - 0.5)).limited(to: 1)
        let isGrey = colorfulness < 0.01
        let settings: [Slider: Double] = [
            .exposure: exposure,
            .shadows: (1.6 * (0.32 - brightness(at: 0.25))).limited(to: 0.45),
            .highlights: -(2 * (brightness(at: 0.95) - 0.8)).limited(to: 0.4),
            .contrast: centredness * (0.1 + 1.2 * (0.65 - spread)).limited(to: 0.5),
            .saturation: isGrey ? 0 : (1.2 * (0.25 - colorfulness)).limited(to: 0.2),
        ]
        return settings.mapValues { ($0 * 100).rounded() / 100 }.filter { $0.value != 0 }
    }
}

extension Double {
    /// The number brought between zero and a limit.
    fileprivate func limited(to limit: Double) -> Double { Swift.min(Swift.max(self, 0), limit) }
}
