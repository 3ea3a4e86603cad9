import Foundation
import PhotosCore

extension CGContext {
    public func fill(_ rect: CGRect) {
        let colour = state.fill.sample
        paint(rect) { _, _ in colour }
    }

    public func clear(_ rect: CGRect) { paint(rect, replacing: true) { _, _ in .clear } }

    /// Stretches the image over `rect`, with its top row at the greatest y.
    public func draw(_ image: CGImage, in rect: CGRect) {
        let isSmooth = state.quality != .none
        let source = isSmooth ? image.reduced(toward: drawnSize(of: rect)) : image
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

    /// Lays a colour over each pixel whose centre is in `rect`. `colour` gets that centre in unit coordinates of
    /// `rect`.
    private func paint(_ rect: CGRect, replacing: Bool = false, colour: (Double, Double) -> Sample) {
        let bounds = rect.applying(ctm)
        guard bounds.width.isFinite, bounds.height.isFinite,
            let area = PixelArea(touchedBy: bounds.intersection(state.clip), width: width, height: height)
        else { return }
        let toUnit = ctm.translatedBy(x: rect.minX, y: rect.minY).scaledBy(x: rect.width, y: rect.height).inverted()
        let stepAcross = Double(toUnit.a)
        let stepUp = Double(toUnit.b)
        let opacity = state.alpha
        let layout = layout
        for row in area.rows {
            let start = CGPoint(x: 0.5, y: CGFloat(row) + 0.5).applying(toUnit)
            let startAcross = Double(start.x)
            let startUp = Double(start.y)
            let line = pixels + (height - 1 - row) * bytesPerRow
            for column in area.columns {
                let across = startAcross + Double(column) * stepAcross
                let up = startUp + Double(column) * stepUp
                guard across >= 0, across < 1, up >= 0, up < 1 else { continue }
                let pixel = line + column * layout.bytes
                let top = colour(across, up)
                let hides = replacing || top.alpha * opacity >= 1
                layout.write(
                    hides ? top : top.mixed(opacity, with: layout.read(pixel), 1 - top.alpha * opacity), to: pixel)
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
