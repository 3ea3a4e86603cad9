import Foundation

extension NSValue {
    /// A transform as an object, which is how `CIAffineTransform` takes it.
    public convenience init(cgAffineTransform transform: CGAffineTransform) {
        self.init(becoming: TransformValue(transform))
    }

    /// The transform of a value that was made with `init(cgAffineTransform:)`, and otherwise the identity.
    public var cgAffineTransformValue: CGAffineTransform { (self as? TransformValue)?.transform ?? .identity }
}

/// Foundation's own values hold nothing as large as a transform.
final class TransformValue: NSValue, @unchecked Sendable {
    let transform: CGAffineTransform

    init(_ transform: CGAffineTransform) {
        self.transform = transform
        super.init()
    }

    required convenience init(bytes value: UnsafeRawPointer, objCType type: UnsafePointer<Int8>) {
        self.init(value.loadUnaligned(as: CGAffineTransform.self))
    }

    required init?(coder: NSCoder) { nil }

    override var description: String { "\(transform)" }
    override var hash: Int { transform.numbers.hashValue }

    override func isEqual(_ value: Any?) -> Bool { (value as? TransformValue)?.transform == transform }
}
