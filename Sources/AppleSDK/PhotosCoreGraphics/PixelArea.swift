import Foundation

/// A block of pixels that is not empty.
struct PixelArea {
    let columns: Range<Int>
    let rows: Range<Int>

    init?(touchedBy rect: CGRect, width: Int, height: Int) {
        guard ![rect.minX, rect.minY, rect.maxX, rect.maxY].contains(where: \.isNaN) else { return nil }
        let inside = rect.standardized.intersection(CGRect(x: 0, y: 0, width: width, height: height))
        guard !inside.isEmpty else { return nil }
        columns = Int(inside.minX)..<min(width, Int(inside.maxX.rounded(.up)))
        rows = Int(inside.minY)..<min(height, Int(inside.maxY.rounded(.up)))
    }
}
