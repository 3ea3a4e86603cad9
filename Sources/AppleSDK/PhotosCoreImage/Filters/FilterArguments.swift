import Foundation
import PhotosImaging

/// The values of a filter's inputs, read as the types that its definition has checked them for.
struct FilterArguments {
    let values: [String: Any]

    var image: ImageNode { image(kCIInputImageKey) }
    var background: ImageNode { image(kCIInputBackgroundImageKey) }
    var center: SIMD2<Double> { point(kCIInputCenterKey) }
    var radius: Double { number(kCIInputRadiusKey) }
    var intensity: Float { Float(number(kCIInputIntensityKey)) }

    func image(_ key: String) -> ImageNode { (values[key] as? CIImage)?.contents.node ?? .empty }
    func number(_ key: String) -> Double { Double(anyNumber: values[key]) ?? 0 }
    func vector(_ key: String) -> CIVector { values[key] as? CIVector ?? CIVector([]) }
    func point(_ key: String) -> SIMD2<Double> { SIMD2(vector(key).cgPointValue) }
    func quadruple(_ key: String) -> SIMD4<Double> { SIMD4((0..<4).map { Double(vector(key).value(at: $0)) }) }
    func color(_ key: String) -> Pixel { (values[key] as? CIColor)?.light ?? .zero }
    func data(_ key: String) -> Data { values[key] as? Data ?? (values[key] as? NSData).map { $0 as Data } ?? Data() }
    func transform(_ key: String) -> CGAffineTransform { CGAffineTransform(anyTransform: values[key]) ?? .identity }
}

extension CGAffineTransform {
    /// A transform from a client, in any of the forms that it is passed in.
    init?(anyTransform value: Any?) {
        switch value {
        case let transform as CGAffineTransform: self = transform
        case let boxed as TransformValue: self = boxed.transform
        case let vector as CIVector where vector.count == 6: self = vector.cgAffineTransformValue
        default: return nil
        }
    }
}
