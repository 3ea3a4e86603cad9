import Foundation
import PhotosCatalog

// On Apple's systems these can be format arguments. `String(format:)` shows their descriptions for `%@`.

extension NSObject: @retroactive CVarArg, @retroactive _CVarArgObject {
    public var _cVarArgObject: any CVarArg { NSString(string: description) }
    public var _cVarArgEncoding: [Int] { [Int(bitPattern: ObjectIdentifier(self))] }
}

extension Array: @retroactive CVarArg, @retroactive _CVarArgObject {
    public var _cVarArgObject: any CVarArg { NSString(string: description) }
    public var _cVarArgEncoding: [Int] { description._cVarArgEncoding }
}

extension Set: @retroactive CVarArg, @retroactive _CVarArgObject {
    public var _cVarArgObject: any CVarArg { NSString(string: description) }
    public var _cVarArgEncoding: [Int] { description._cVarArgEncoding }
}

extension Date: @retroactive CVarArg, @retroactive _CVarArgObject {
    public var _cVarArgObject: any CVarArg { NSString(string: description) }
    public var _cVarArgEncoding: [Int] { description._cVarArgEncoding }
}

extension FilterValue {
    /// A format argument, or the value of a key. An asset or a collection counts as its identifier.
    init(_ value: Any?) {
        // Exact types come first: on Linux, a cast between number types succeeds when the value fits.
        switch value {
        case nil, is NSNull: self = .null
        case let number as NSNumber where type(of: value!) is NSNumber.Type:
            let isReal = "fd".utf8.contains(UInt8(number.objCType.pointee))
            self = isReal ? .real(number.doubleValue) : .integer(number.intValue)
        case let flag as Bool: self = .integer(flag ? 1 : 0)
        case let number as any BinaryInteger: self = .integer(Int(truncatingIfNeeded: number))
        case let number as any BinaryFloatingPoint: self = .real(Double(number))
        case let text as String: self = .text(text.composed)
        case let date as Date: self = .date(date)
        case let object as PHObject: self = .text(object.localIdentifier)
        case let location as CLLocation: self = location.place.map(FilterValue.location) ?? .null
        case let type as UTType: self = .text(type.identifier)
        case let list as any NSFastEnumeration: self = .list(list.fastEnumerationObjects.map(FilterValue.init))
        case let wrapper as any RawRepresentable: self.init(wrapper.rawValue)
        case let other?: self = Mirror(reflecting: other).isNil ? .null : .text(String(describing: other))
        }
    }

    /// Reads a key of any object: of ours, of a dictionary, or a stored property.
    init(key: String, of object: Any?) {
        if key == "SELF" {
            self.init(object)
        } else if let object = object as? PHObject {
            self.init(object.value(forKey: key))
        } else {
            self.init(key.split(separator: ".").reduce(object) { Self.member(String($1), of: $0) })
        }
    }

    private static func member(_ name: String, of object: Any?) -> Any? {
        switch object {
        case nil: nil
        case let object as PHObject: object.value(forKey: name)
        case let dictionary as [String: Any]: dictionary[name]
        case let object?:
            sequence(first: Mirror(reflecting: object), next: \.superclassMirror).lazy
                .compactMap { $0.descendant(name) ?? $0.descendant("some", name) }.first
        }
    }
}

extension Mirror {
    fileprivate var isNil: Bool { displayStyle == .optional && children.isEmpty }
}
