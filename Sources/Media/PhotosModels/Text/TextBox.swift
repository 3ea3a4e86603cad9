import Foundation
import PhotosCore

/// A rectangle around one line of text, which may be turned.
struct TextBox {
    var centre: Point
    /// Along the line, with a length of 1.
    var direction: Point
    var length: Float
    var height: Float

    private static let leastPixelLikelihood: Float = 0.3
    private static let leastMeanLikelihood: Float = 0.5
    /// The detector marks only the middle of a line. This is how far the mark is widened again, as PaddleOCR does it.
    private static let widening: Float = 1.6
    private static let thinnestMark: Float = 3

    /// From the top left clockwise, as the text is read.
    var corners: [Point] {
        let along = direction * length / 2
        let down = direction.turned * height / 2
        return [centre - along - down, centre + along - down, centre + along + down, centre - along + down]
    }

    var upsideDown: TextBox { TextBox(centre: centre, direction: -direction, length: length, height: height) }

    func scaled(by factor: Float) -> TextBox {
        TextBox(centre: centre * factor, direction: direction, length: length * factor, height: height * factor)
    }

    /// Finds the lines in a map that gives, for each pixel, how likely it is to be text.
    static func all(in likelihoods: [Float], size: PixelSize) -> [TextBox] {
        var isFree = likelihoods.map { $0 > leastPixelLikelihood }
        var boxes: [TextBox] = []
        for start in isFree.indices where isFree[start] {
            let mark = takeConnectedPixels(from: start, among: &isFree, width: size.width)
            guard mark.reduce(0, { $0 + likelihoods[$1] }) / Float(mark.count) >= leastMeanLikelihood else { continue }
            var box = TextBox(around: mark.map { Point(Float($0 % size.width), Float($0 / size.width)) + 0.5 })
            guard min(box.length, box.height) >= thinnestMark else { continue }
            let margin = widening * box.length * box.height / (2 * (box.length + box.height))
            box.length += 2 * margin
            box.height += 2 * margin
            boxes.append(box)
        }
        return boxes
    }

    /// Returns the free pixels that can be reached from one, and marks them as taken.
    private static func takeConnectedPixels(from start: Int, among isFree: inout [Bool], width: Int) -> [Int] {
        var pixels = [start]
        isFree[start] = false
        var visited = 0
        func take(_ pixel: Int) {
            guard isFree.indices.contains(pixel), isFree[pixel] else { return }
            isFree[pixel] = false
            pixels.append(pixel)
        }
        while visited < pixels.count {
            let pixel = pixels[visited]
            visited += 1
            if pixel % width > 0 { take(pixel - 1) }
            if pixel % width < width - 1 { take(pixel + 1) }
            take(pixel - width)
            take(pixel + width)
        }
        return pixels
    }
}

extension TextBox {
    /// The box around some pixels, along the direction in which they spread the most.
    fileprivate init(around pixels: [Point]) {
        // A sum in single precision would drift for a large mark.
        let mean = Point(pixels.reduce(SIMD2<Double>.zero) { $0 + SIMD2($1) } / Double(pixels.count))
        var squares = Point.zero
        var product: Float = 0
        for pixel in pixels {
            let offset = pixel - mean
            squares += offset * offset
            product += offset.x * offset.y
        }
        // A mark that is nearly round, such as that of one letter, shows no direction and is taken as level.
        let elongation = Point(squares.x - squares.y, 2 * product)
        let angle = elongation.length > 0.5 * squares.sum() ? atan2(elongation.y, elongation.x) / 2 : 0
        let direction = Point(cos(angle), sin(angle))

        var lowest = Point(repeating: .infinity)
        var highest = -lowest
        for pixel in pixels {
            let place = Point(((pixel - mean) * direction).sum(), ((pixel - mean) * direction.turned).sum())
            lowest = pointwiseMin(lowest, place)
            highest = pointwiseMax(highest, place)
        }
        let middle = (lowest + highest) / 2
        self.init(
            centre: mean + direction * middle.x + direction.turned * middle.y, direction: direction,
            length: highest.x - lowest.x + 1, height: highest.y - lowest.y + 1)
    }
}
