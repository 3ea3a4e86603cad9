import Foundation
import PhotosCore
import PhotosFormats

/// One named value of a movie, such as its date or its place. What is read from a file is always text.
open class AVMetadataItem: NSObject, NSCopying, NSMutableCopying, AVAsynchronousKeyValueLoading, @unchecked Sendable {
    fileprivate var storedKey: String?
    fileprivate var storedKeySpace: AVMetadataKeySpace?
    fileprivate var storedValue: (any NSCopying & NSObjectProtocol)?

    /// An item with no key and no value.
    public override init() {}

    /// From a key of a movie: a long name, or the four letters of a box of user data.
    convenience init(quickTimeKey key: String, text: String) {
        self.init()
        storedKey = key
        storedKeySpace =
            key.count == 4 && !key.contains(".") && key.hasPrefix("©") ? .quickTimeUserData : .quickTimeMetadata
        storedValue = NSString(string: text)
    }

    /// From a tag of any other file. Nil unless the tag is named like a common key.
    convenience init?(commonTag name: String, text: String) {
        guard AVMetadataKey.commonKeys.values.contains(AVMetadataKey(rawValue: name)) else { return nil }
        self.init(quickTimeKey: name, text: text)
        storedKeySpace = .common
    }

    open var key: (any NSCopying & NSObjectProtocol)? { storedKey.map { NSString(string: $0) } }
    open var keySpace: AVMetadataKeySpace? { storedKeySpace }
    open var value: (any NSCopying & NSObjectProtocol)? { storedValue }

    /// The key space and the key, such as `mdta/com.apple.quicktime.make`.
    open var identifier: AVMetadataIdentifier? {
        guard let storedKey, let storedKeySpace else { return nil }
        return AVMetadataIdentifier(storedKeySpace, AVMetadataKey(rawValue: storedKey))
    }

    /// The key's meaning in any format, if it has one.
    open var commonKey: AVMetadataKey? {
        storedKey.map(AVMetadataKey.init(rawValue:)).flatMap {
            storedKeySpace == .common ? $0 : AVMetadataKey.commonKeys[$0]
        }
    }

    open var stringValue: String? { (value as? NSString).map { $0 as String } ?? (value as? NSNumber)?.stringValue }
    open var numberValue: NSNumber? {
        value as? NSNumber ?? stringValue.flatMap(Double.init).map { NSNumber(value: $0) }
    }
    open var dataValue: Data? { (value as? NSData).map { $0 as Data } }

    /// A text that names no time zone counts as GMT.
    open var dateValue: Date? {
        if let date = value as? NSDate { return date as Date }
        guard let date = StatedDate(stringValue, source: .container) else { return nil }
        if case .offset(let east) = date.zone { return date.clock.instant(offset: east) }
        return date.clock.instant(offset: 0)
    }

    /// The items that have an identifier. A common identifier also finds the items that mean the same.
    open class func metadataItems(from items: [AVMetadataItem], filteredByIdentifier identifier: AVMetadataIdentifier)
        -> [AVMetadataItem]
    {
        items.filter {
            $0.identifier == identifier || $0.commonKey.map { AVMetadataIdentifier(.common, $0) } == identifier
        }
    }

    /// The items that have a key, in a key space. Nil stands for any.
    open class func metadataItems(from items: [AVMetadataItem], withKey key: Any?, keySpace: AVMetadataKeySpace?)
        -> [AVMetadataItem]
    {
        let name = (key as? AVMetadataKey)?.rawValue ?? key as? String
        return items.filter { item in
            if keySpace == .common { return item.commonKey != nil && (name == nil || item.commonKey?.rawValue == name) }
            return (keySpace == nil || item.keySpace == keySpace) && (name == nil || item.storedKey == name)
        }
    }

    open func copy(with zone: NSZone? = nil) -> Any { filling(AVMetadataItem()) }
    open func mutableCopy(with zone: NSZone? = nil) -> Any { filling(AVMutableMetadataItem()) }

    open override var description: String { "<AVMetadataItem \(identifier?.rawValue ?? "") = \(stringValue ?? "")>" }

    private func filling(_ copy: AVMetadataItem) -> AVMetadataItem {
        copy.storedKey = storedKey
        copy.storedKeySpace = storedKeySpace
        copy.storedValue = storedValue
        return copy
    }

    /// The items as texts under QuickTime's long keys, which is how an export writes them.
    static func tags(of items: [AVMetadataItem]) -> [String: String] {
        items.reduce(into: [:]) { tags, item in
            let longKey = AVMetadataKey.commonKeys.first { $0.value == item.commonKey && $0.key.rawValue.contains(".") }
            let text = item.stringValue ?? item.dateValue?.formatted(.iso8601)
            guard let key = longKey?.key.rawValue ?? item.storedKey, let text else { return }
            tags[key] = text
        }
    }
}

/// A value to write into an export.
open class AVMutableMetadataItem: AVMetadataItem, @unchecked Sendable {
    /// It changes nothing: a movie's own values are written as text, and timed ones as their track's format says.
    open var dataType: String?
    /// It changes nothing: values are written without a language.
    open var extendedLanguageTag: String?

    open override var key: (any NSCopying & NSObjectProtocol)? {
        get { super.key }
        set { storedKey = (newValue as? NSString).map { $0 as String } }
    }

    open override var keySpace: AVMetadataKeySpace? {
        get { storedKeySpace }
        set { storedKeySpace = newValue }
    }

    open override var value: (any NSCopying & NSObjectProtocol)? {
        get { storedValue }
        set { storedValue = newValue }
    }

    open override var identifier: AVMetadataIdentifier? {
        get { super.identifier }
        set {
            let parts = newValue?.rawValue.split(separator: "/", maxSplits: 1).map(String.init)
            storedKeySpace = parts?.first.map(AVMetadataKeySpace.init(rawValue:))
            storedKey = parts?.last?.replacing("%A9", with: "©")
        }
    }
}
