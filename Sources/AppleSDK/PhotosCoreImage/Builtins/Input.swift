import Foundation

/// A property of a typed filter, which reads and writes the filter's value for a key.
@propertyWrapper
struct Input<Value: InputValue> {
    private let key: String

    init(_ key: String) { self.key = key }

    static subscript(
        _enclosingInstance filter: BuiltInFilter, wrapped _: ReferenceWritableKeyPath<BuiltInFilter, Value>,
        storage storage: ReferenceWritableKeyPath<BuiltInFilter, Self>
    ) -> Value {
        get { Value.read(filter.value(forKey: filter[keyPath: storage].key)) }
        set { filter.setValue(newValue.stored, forKey: filter[keyPath: storage].key) }
    }

    @available(*, unavailable, message: "the value lives in the filter")
    var wrappedValue: Value {
        get { fatalError() }
        set { fatalError() }
    }
}

/// The type of a typed filter's property, which can differ from what is stored under its key.
protocol InputValue {
    /// Gives an empty value for anything of the wrong type.
    static func read(_ stored: Any?) -> Self
    var stored: Any? { get }
}

extension Float: InputValue {
    static func read(_ stored: Any?) -> Float { Float(Double(anyNumber: stored) ?? 0) }
    var stored: Any? { self }
}

extension CGPoint: InputValue {
    static func read(_ stored: Any?) -> CGPoint { (stored as? CIVector)?.cgPointValue ?? .zero }
    var stored: Any? { CIVector(cgPoint: self) }
}

extension CGRect: InputValue {
    static func read(_ stored: Any?) -> CGRect { (stored as? CIVector)?.cgRectValue ?? .zero }
    var stored: Any? { CIVector(cgRect: self) }
}

extension CGAffineTransform: InputValue {
    static func read(_ stored: Any?) -> CGAffineTransform { CGAffineTransform(anyTransform: stored) ?? .identity }
    var stored: Any? { NSValue(cgAffineTransform: self) }
}

extension Data: InputValue {
    static func read(_ stored: Any?) -> Data { stored as? Data ?? Data() }
    var stored: Any? { self }
}

extension CIVector: InputValue {
    static func read(_ stored: Any?) -> Self { stored as? Self ?? Self(becoming: CIVector([])) }
    var stored: Any? { self }
}

extension CIColor: InputValue {
    static func read(_ stored: Any?) -> Self { stored as? Self ?? Self(becoming: CIColor.clear) }
    var stored: Any? { self }
}

extension Optional: InputValue {
    static func read(_ stored: Any?) -> Wrapped? { stored as? Wrapped }
    var stored: Any? { map { $0 } }
}
