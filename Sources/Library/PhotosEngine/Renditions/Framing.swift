import PhotosCore
import PhotosImaging

/// Which part of a picture is wanted, and how large. Nothing is ever enlarged.
package struct Framing: Hashable, Sendable {
    /// A part of the upright picture, from 0 to 1 across and down.
    package struct Crop: Hashable, Sendable {
        let across: ClosedRange<Double>
        let down: ClosedRange<Double>

        package init(across: ClosedRange<Double>, down: ClosedRange<Double>) {
            self.across = across.clamped(to: 0...1)
            self.down = down.clamped(to: 0...1)
        }
    }

    /// A framing worked out for one picture.
    struct Plan: Equatable {
        let picture: PixelSize
        let area: PixelRect
        let size: PixelSize
    }

    /// Nil for the full size.
    let box: PixelSize?
    /// Whether the picture covers the box, as opposed to fitting in it.
    let fills: Bool
    /// When false, the whole picture at any sufficient size will do.
    let isExact: Bool
    let crop: Crop?
    /// Whether the picture must be free of the JPEG artifacts that a thumbnail has.
    var isFine = false

    package static let full = Framing(box: nil, fills: false, isExact: true, crop: nil)

    /// Returns a framing whose result may be larger than the box asks for.
    package static func atLeast(_ box: PixelSize, fills: Bool) -> Framing {
        Framing(box: box, fills: fills, isExact: false, crop: nil)
    }

    /// Returns a framing whose result is scaled to fit or fill the box, and is no larger than that.
    package static func exactly(_ box: PixelSize, fills: Bool, crop: Crop? = nil, isFine: Bool = false) -> Framing {
        Framing(box: box, fills: fills, isExact: true, crop: crop, isFine: isFine)
    }

    /// For a file outside any library, whose size is not known: the whole picture, fitted to the box or covering it.
    package var wholePictureRequest: RenderRequest {
        RenderRequest(target: box.map { fills ? .cover($0) : .fit($0) } ?? .full)
    }

    /// Works out which area of a picture of this size is wanted, and the size of the result.
    func plan(for picture: PixelSize) -> Plan {
        var area = crop.map { PixelRect(across: $0.across, down: $0.down, of: picture) } ?? PixelRect(picture)
        guard let box, !box.covers(area.size) else { return Plan(picture: picture, area: area, size: area.size) }
        guard fills, isExact else {
            return Plan(picture: picture, area: area, size: fills ? area.size.covering(box) : area.size.fitting(box))
        }
        let scale = min(Double(area.width) / Double(box.width), Double(area.height) / Double(box.height))
        let kept = box.scaled(by: scale)
        area = PixelRect(
            x: area.x + (area.width - kept.width) / 2, y: area.y + (area.height - kept.height) / 2, width: kept.width,
            height: kept.height)
        return Plan(picture: picture, area: area, size: scale < 1 ? kept : box)
    }
}

extension Framing.Plan {
    /// How large the whole picture must be for the area to have its pixels.
    var wholeSize: PixelSize {
        if area.size == picture { return size }
        return picture.scaled(
            by: max(Double(size.width) / Double(area.width), Double(size.height) / Double(area.height)))
    }

    var renderRequest: RenderRequest {
        let isWhole = area.size == picture
        return RenderRequest(target: isWhole && size == picture ? .full : .exact(size), crop: isWhole ? nil : area)
    }

    /// Cuts the result from the whole picture at any size.
    func cut(from whole: PixelBuffer) throws(ImagingError) -> PixelBuffer {
        /// Scales a run of pixels from a side of length `full` to one of length `reduced`, keeping it inside.
        func span(_ start: Int, _ length: Int, of full: Int, in reduced: Int) -> (start: Int, length: Int) {
            let scale = Double(reduced) / Double(full)
            let length = min(reduced, max(1, Int((Double(length) * scale).rounded())))
            return (min(reduced - length, Int((Double(start) * scale).rounded())), length)
        }
        let across = span(area.x, area.width, of: picture.width, in: whole.size.width)
        let down = span(area.y, area.height, of: picture.height, in: whole.size.height)
        let rect = PixelRect(x: across.start, y: down.start, width: across.length, height: down.length)
        return try whole.resized(to: size, crop: rect)
    }
}

extension PixelSize {
    func scaled(by scale: Double) -> PixelSize {
        /// Scales one side, to at least one pixel.
        func side(_ length: Int) -> Int { max(1, Int((Double(length) * scale).rounded())) }
        return PixelSize(width: side(width), height: side(height))
    }
}

extension PixelRect {
    /// At least one pixel, and inside the picture.
    fileprivate init(across: ClosedRange<Double>, down: ClosedRange<Double>, of picture: PixelSize) {
        /// Converts a range of fractions of a side into a run of at least one pixel.
        func span(_ range: ClosedRange<Double>, _ full: Int) -> (start: Int, length: Int) {
            let length = max(1, Int(((range.upperBound - range.lowerBound) * Double(full)).rounded()))
            return (min(full - length, Int((range.lowerBound * Double(full)).rounded())), length)
        }
        let x = span(across, picture.width)
        let y = span(down, picture.height)
        self.init(x: x.start, y: y.start, width: x.length, height: y.length)
    }
}
