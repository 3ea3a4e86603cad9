import Foundation

/// What every filter has. The typed forms of the built-in filters refine it.
public protocol CIFilterProtocol: AnyObject {
    var outputImage: CIImage? { get }
}

/// Makes an image from other images and some values. Use each filter from one thread at a time.
///
/// ```swift
/// let sepia = CIFilter(name: "CISepiaTone")
/// sepia?.setValue(image, forKey: kCIInputImageKey)
/// sepia?.setValue(0.8, forKey: kCIInputIntensityKey)
/// let toned = sepia?.outputImage
/// ```
///
/// A subclass declares its inputs as properties, and overrides ``outputImage``. Linux cannot set a property by its
/// name, so a subclass that is used through ``setValue(_:forKey:)`` must override that too.
open class CIFilter: NSObject, NSCopying, KeyValueReading {
    /// Nil for a client's subclass.
    private let definition: FilterDefinition?
    private var values: [String: Any]

    /// For a subclass.
    public override init() {
        definition = nil
        values = [:]
    }

    init(_ definition: FilterDefinition) {
        self.definition = definition
        values = definition.defaults
    }

    /// A built-in filter with its default values. Nil for an unknown name.
    public convenience init?(name: String) { self.init(name: name, parameters: nil) }

    /// The same with some values set. Nil also for a key that the filter does not have.
    public convenience init?(name: String, parameters params: [String: Any]?) {
        guard let definition = FilterDefinition.all[name], (params ?? [:]).keys.allSatisfy(definition.keys.contains)
        else { return nil }
        self.init(definition)
        setValuesForKeys(params ?? [:])
    }

    /// The names of the built-in filters in a category, or of all for nil.
    open class func filterNames(inCategory category: String?) -> [String] {
        filterNames(inCategories: category.map { [$0] })
    }

    /// The names of the built-in filters that are in all of the categories.
    open class func filterNames(inCategories categories: [String]?) -> [String] {
        FilterDefinition.all.values.filter { (categories ?? []).allSatisfy($0.categories.contains) }.map(\.name)
            .sorted()
    }

    open lazy var name: String = definition?.name ?? String(describing: type(of: self))

    /// For a subclass, its stored properties whose names start with `input`.
    open var inputKeys: [String] { definition?.keys ?? storedProperties.map(\.name).filter { $0.hasPrefix("input") } }
    open var outputKeys: [String] { [kCIOutputImageKey] }

    /// The filter's name and categories, and for each input its class, its default and the range for a slider.
    open var attributes: [String: Any] { definition?.attributes ?? [kCIAttributeFilterName: name] }

    /// Returns at once. Nil if an input is missing, of the wrong type, not a number or beyond the limits.
    open var outputImage: CIImage? {
        guard let node = definition?.output(for: values), node.refusal == nil else { return nil }
        return (values[kCIInputImageKey] as? CIImage ?? CIImage()).replacing(node)
    }

    /// Gives every input that has a default that value. The images stay.
    open func setDefaults() { values.merge(definition?.defaults ?? [:]) { $1 } }

    /// Sets an input. A number may have any numeric type, and nil brings the default back.
    open func setValue(_ value: Any?, forKey key: String) {
        guard let definition, definition.keys.contains(key) else { return setValue(value, forUndefinedKey: key) }
        values[key] = Double(anyNumber: value).map { NSNumber(value: $0) } ?? value ?? definition.defaults[key]
    }

    open func setValuesForKeys(_ keyedValues: [String: Any]) {
        for (key, value) in keyedValues { setValue(value, forKey: key) }
    }

    /// Stops the program, where Apple's raises an exception.
    open func setValue(_ value: Any?, forUndefinedKey key: String) {
        let advice = definition == nil ? "override setValue(_:forKey:)" : "use one of \(inputKeys)"
        fatalError("the filter \(name) cannot set \(key) by its name: \(advice)")
    }

    /// An input, or the output for `kCIOutputImageKey`. A number comes as an `NSNumber`. Nil for an unknown key.
    open func value(forKey key: String) -> Any? {
        if key == kCIOutputImageKey { return outputImage }
        guard definition == nil else { return values[key] }
        return storedProperties.first { $0.name == key }?.value
    }

    /// A built-in filter with the same values. A subclass must override this to be copied.
    open func copy(with zone: NSZone? = nil) -> Any {
        guard let definition else { fatalError("the filter \(name) cannot be copied: override copy(with:)") }
        let copy = BuiltInFilter(definition)
        copy.setValuesForKeys(values)
        return copy
    }

    /// Those of a subclass, and of the subclasses between it and this class.
    private var storedProperties: [(name: String, value: Any?)] {
        let mirrors = sequence(first: Mirror(reflecting: self), next: \.superclassMirror)
        return mirrors.prefix { $0.subjectType != CIFilter.self }.flatMap(\.children).compactMap { child in
            let inner = Mirror(reflecting: child.value)
            let value: Any? = inner.displayStyle == .optional ? inner.children.first?.value : child.value
            return child.label.map { ($0, value) }
        }
    }
}
