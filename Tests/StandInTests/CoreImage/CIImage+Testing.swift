import Foundation
import PhotosCoreImage
import Testing

/// Red, green, blue and alpha in premultiplied linear light.
typealias Light = SIMD4<Float>

extension CIImage {
    /// An image of exact values, in rows from the top.
    static func of(_ rows: [[Light]]) -> CIImage {
        CIImage(
            bitmapData: Array(rows.joined()).withUnsafeBytes { Data($0) }, bytesPerRow: rows[0].count * 16,
            size: CGSize(width: rows[0].count, height: rows.count), format: .RGBAf, colorSpace: nil)
    }

    /// The values that the filters work on, in rows from the top. They are not numbers if rendering fails.
    func lights(in rect: CGRect? = nil, context: CIContext = CIContext()) -> [Light] {
        let bounds = rect ?? extent
        var pixels = [Light](repeating: Light(repeating: .nan), count: Int(bounds.width * bounds.height))
        context.render(
            self, toBitmap: &pixels, rowBytes: Int(bounds.width) * 16, bounds: bounds, format: .RGBAf, colorSpace: nil)
        return pixels
    }

    func light(x: Int = 0, y: Int = 0) -> Light { lights(in: CGRect(x: x, y: y, width: 1, height: 1))[0] }

    var rendered: CGImage? { CIContext().createCGImage(self, from: extent) }
}

func grey(_ value: Float) -> Light { Light(value, value, value, 1) }

func expectClose(
    _ actual: Light, _ expected: Light, within tolerance: Float = 1e-4,
    sourceLocation: SourceLocation = #_sourceLocation
) {
    let difference = actual - expected
    #expect(
        (0..<4).allSatisfy { abs(difference[$0]) <= tolerance }, "\(actual) is not \(expected)",
        sourceLocation: sourceLocation)
}
