import Foundation

/// A list of numbers, as filters take for a point, a rectangle or a row of a matrix.
open class CIVector: NSObject, NSCopying, @unchecked Sendable {
    let numbers: [Double]

    init(_ numbers: [Double]) { self.numbers = numbers }

    public convenience init(values: UnsafePointer<CGFloat>, count: Int) {
        self.init(UnsafeBufferPointer(start: values, count: max(0, count)).map(Double.init))
    }

    public convenience init(x: CGFloat) { self.init([x]) }
    public convenience init(x: CGFloat, y: CGFloat) { self.init([x, y]) }
    public convenience init(x: CGFloat, y: CGFloat, z: CGFloat) { self.init([x, y, z]) }
    public convenience init(x: CGFloat, y: CGFloat, z: CGFloat, w: CGFloat) { self.init([x, y, z, w]) }
    public convenience init(cgPoint point: CGPoint) { self.init(x: point.x, y: point.y) }
    public convenience init(cgAffineTransform transform: CGAffineTransform) { self.init(transform.numbers) }

    public convenience init(cgRect rect: CGRect) {
        self.init(x: rect.origin.x, y: rect.origin.y, z: rect.size.width, w: rect.size.height)
    }

    /// Reads a ``stringRepresentation``.
    public convenience init(string representation: String) {
        self.init(representation.split { "[], ".contains($0) }.compactMap { Double($0) })
    }

    open var count: Int { numbers.count }

    /// Zero beyond the end.
    open func value(at index: Int) -> CGFloat { numbers.indices.contains(index) ? numbers[index] : 0 }

    open var x: CGFloat { value(at: 0) }
    open var y: CGFloat { value(at: 1) }
    open var z: CGFloat { value(at: 2) }
    open var w: CGFloat { value(at: 3) }
    open var cgPointValue: CGPoint { CGPoint(x: x, y: y) }
    open var cgRectValue: CGRect { CGRect(x: x, y: y, width: z, height: w) }
    open var cgAffineTransformValue: CGAffineTransform { CGAffineTransform(x, y, z, w, value(at: 4), value(at: 5)) }
    /// The numbers in square brackets, such as `[1 0 0.5]`.
    open var stringRepresentation: String { "[\(numbers.map(\.shortText).joined(separator: " "))]" }

    open override var description: String { stringRepresentation }
    open override var hash: Int { numbers.hashValue }

    open override func isEqual(_ object: Any?) -> Bool { (object as? CIVector)?.numbers == numbers }

    /// Returns this vector, which never changes.
    open func copy(with zone: NSZone? = nil) -> Any { self }
}
