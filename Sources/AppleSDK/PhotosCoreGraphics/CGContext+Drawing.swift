import Foundation
import PhotosCore

extension CGContext {
    public func fill(_ rect: CGRect) {
        let colour = state.fill.sample(in: colorSpace ?? .rgb)
        paint(rect) { _, _ in colour }
    }

    public func clear(_ rect: CGRect) { paint(rect, replacing: true) { _, _ in .clear } }

    /// Stretches the image over `rect`, with its top row at the greatest y.
    public func draw(_ image: CGImage, in rect: CGRect) {
        let isSmooth = state.quality != .none
        let scaled = isSmooth ? image.reduced(toward: drawnSize(of: rect)) : image
        guard let source = scaled.converted(to: colorSpace ?? .rgb) else { return }
        source.provider.bytes.withUnsafeBytes { bytes in
            guard let first = bytes.bindMemory(to: UInt8.self).baseAddress else { return }
            let sampler = Sampler(source, first: first)
            paint(rect) { across, up in isSmooth ? sampler.blend(across, 1 - up) : sampler.nearest(across, 1 - up) }
        }
    }

    private func drawnSize(of rect: CGRect) -> PixelSize {
        func pixels(_ length: CGFloat) -> Int { max(1, Int(exactly: length.rounded()) ?? .max) }
        return PixelSize(
            width: pixels(rect.width * hypot(ctm.a, ctm.b)), height: pixels(rect.height * hypot(ctm.c, ctm.d)))
    }

    /// Lays a colour over each pixel, as far as `rect` and the clip cover it. `colour` gets the pixel's centre in unit
    /// coordinates of `rect`.
    private func paint(_ rect: CGRect, replacing: Bool = false, colour: (Double, Double) -> Sample) {
        let placed = place(rect)
        let clips = state.clips
        let bounds = clips.reduce(placed.bounds) { $0.intersection($1.bounds) }
        guard bounds.width.isFinite, bounds.height.isFinite,
            let area = PixelArea(touchedBy: bounds, width: width, height: height)
        else { return }
        let opacity = replacing ? 1 : state.alpha
        let layout = layout
        for row in area.rows {
            let line = pixels + (height - 1 - row) * bytesPerRow
            for column in area.columns {
                let point = placed.unitPoint(column: column, row: row)
                var weight = opacity * placed.coverage(at: point)
                for clip in clips { weight *= clip.coverage(at: clip.unitPoint(column: column, row: row)) }
                guard weight > 0 else { continue }
                let pixel = line + column * layout.bytes
                let inside = point.clamped(lowerBound: .zero, upperBound: .one)
                let top = colour(inside.x, inside.y)
                let showsThrough = 1 - weight * (replacing ? 1 : top.alpha)
                layout.write(
                    showsThrough <= 0 ? top : top.mixed(weight, with: layout.read(pixel), showsThrough), to: pixel)
            }
        }
    }
}

/// Reads an image at unit coordinates from its top left.
private struct Sampler {
    private let first: UnsafePointer<UInt8>
    private let layout: PixelLayout
    private let width: Int
    private let height: Int
    private let bytesPerRow: Int

    init(_ image: CGImage, first: UnsafePointer<UInt8>) {
        self.first = first
        layout = image.layout
        width = image.width
        height = image.height
        bytesPerRow = image.bytesPerRow
    }

    func nearest(_ x: Double, _ y: Double) -> Sample { pixel(Int(x * Double(width)), Int(y * Double(height))) }

    func blend(_ x: Double, _ y: Double) -> Sample {
        let (column, right) = place(x, in: width)
        let (row, lower) = place(y, in: height)
        func line(_ row: Int) -> Sample {
            right == 0 ? pixel(column, row) : pixel(column, row).mixed(1 - right, with: pixel(column + 1, row), right)
        }
        return lower == 0 ? line(row) : line(row).mixed(1 - lower, with: line(row + 1), lower)
    }

    /// The pixel at or before a place, and the weight of the next one. Weights go in steps of 1/256, so that an image
    /// drawn at its own size is copied exactly.
    private func place(_ unit: Double, in length: Int) -> (index: Int, weight: Float) {
        let steps = Int((unit * Double(length) - 0.5) * 256 + 0.5)
        return steps < 0 ? (0, 0) : (steps / 256, Float(steps % 256) / 256)
    }

    private func pixel(_ column: Int, _ row: Int) -> Sample {
        let x = column < width ? column : width - 1
        let y = row < height ? row : height - 1
        return layout.read(first + y * bytesPerRow + x * layout.bytes)
    }
}
