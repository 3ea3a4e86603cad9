import Foundation
import PhotosImaging

/// A colour that is not premultiplied. It is sRGB unless it is given another space.
open class CIColor: NSObject, NSCopying, @unchecked Sendable {
    private let levels: SIMD4<Double>
    public let colorSpace: CGColorSpace

    public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat = 1) {
        levels = SIMD4(red, green, blue, alpha)
        colorSpace = .standard
    }

    /// Nil unless the space is RGB.
    public init?(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat = 1, colorSpace: CGColorSpace) {
        guard colorSpace.model == .rgb else { return nil }
        levels = SIMD4(red, green, blue, alpha)
        self.colorSpace = colorSpace
    }

    public convenience init(cgColor color: CGColor) {
        let parts = color.components ?? [0, 0, 0]
        self.init(red: parts[0], green: parts[1], blue: parts[2], alpha: color.alpha)
    }

    /// Reads a ``stringRepresentation``. Anything but four numbers gives a clear colour.
    public convenience init(string representation: String) {
        let numbers = representation.split(separator: " ").compactMap { Double($0) }
        let parts = numbers.count == 4 ? numbers : [0, 0, 0, 0]
        self.init(red: parts[0], green: parts[1], blue: parts[2], alpha: parts[3])
    }

    public static let black = CIColor(red: 0, green: 0, blue: 0)
    public static let white = CIColor(red: 1, green: 1, blue: 1)
    public static let gray = CIColor(red: 0.5, green: 0.5, blue: 0.5)
    public static let red = CIColor(red: 1, green: 0, blue: 0)
    public static let green = CIColor(red: 0, green: 1, blue: 0)
    public static let blue = CIColor(red: 0, green: 0, blue: 1)
    public static let cyan = CIColor(red: 0, green: 1, blue: 1)
    public static let magenta = CIColor(red: 1, green: 0, blue: 1)
    public static let yellow = CIColor(red: 1, green: 1, blue: 0)
    public static let clear = CIColor(red: 0, green: 0, blue: 0, alpha: 0)

    open var red: CGFloat { levels.x }
    open var green: CGFloat { levels.y }
    open var blue: CGFloat { levels.z }
    open var alpha: CGFloat { levels.w }
    open var numberOfComponents: Int { levels.scalarCount }
    /// Red, green, blue and alpha, with spaces between them.
    open var stringRepresentation: String { levels.indices.map { levels[$0].shortText }.joined(separator: " ") }

    open override var description: String { "<CIColor (\(stringRepresentation))>" }
    open override var hash: Int { levels.hashValue }

    open override func isEqual(_ object: Any?) -> Bool {
        (object as? CIColor).map { $0.levels == levels && $0.colorSpace == colorSpace } ?? false
    }

    /// Returns this colour, which never changes.
    open func copy(with zone: NSZone? = nil) -> Any { self }

    var isReasonable: Bool { levels.indices.allSatisfy { levels[$0].isReasonable } }

    /// In linear sRGB, and not premultiplied.
    var light: Pixel { colorSpace.encoding.light(of: Pixel(levels)) }
}

extension Double {
    /// Without a fraction if it is whole.
    var shortText: String { Int(exactly: self)?.description ?? description }
}
