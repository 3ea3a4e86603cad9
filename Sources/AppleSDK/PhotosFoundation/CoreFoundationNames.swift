import Foundation
import PhotosCore

// Each name stands for a type that it bridges to on Apple's platforms. So `data as CFData`,
// `key as String` and `properties as? [String: Any]` all compile, and mean what they do there.

/// Any Core Foundation value. On Linux it is `Any`.
public typealias CFTypeRef = Any
/// A count or an index. On Linux it is `Int`.
public typealias CFIndex = Int
/// Core Foundation's string. On Linux it is `String`.
public typealias CFString = String
/// Core Foundation's immutable bytes. On Linux it is `Data`.
public typealias CFData = Data
/// Core Foundation's mutable bytes. On Linux it is `NSMutableData`.
public typealias CFMutableData = NSMutableData
/// Core Foundation's URL. On Linux it is `URL`.
public typealias CFURL = URL
/// Core Foundation's number. On Linux it is `NSNumber`.
public typealias CFNumber = NSNumber
/// Core Foundation's Boolean. On Linux it is `Bool`.
public typealias CFBoolean = Bool
/// Core Foundation's array. On Linux it is an array of `Any`.
public typealias CFArray = [Any]
/// Core Foundation's dictionary. On Linux it is the class `NSDictionary`, since an `NSMutableDictionary` would not
/// convert to a Swift dictionary with `as`.
public typealias CFDictionary = NSDictionary
/// Core Foundation's mutable dictionary. On Linux it is `NSMutableDictionary`.
public typealias CFMutableDictionary = NSMutableDictionary
/// Core Foundation's date. On Linux it is `Date`.
public typealias CFDate = Date
/// Core Foundation's error. On Linux it is `NSError`.
public typealias CFError = NSError
/// A status of one of Apple's older calls, which is `noErr` after a success.
public typealias OSStatus = Int32
/// Four letters in one number, such as a codec's name.
public typealias FourCharCode = UInt32
/// The same as `FourCharCode`.
public typealias OSType = UInt32
/// A pointer through which a function returns an error, in the manner of Objective-C.
public typealias NSErrorPointer = UnsafeMutablePointer<NSError?>?

public let noErr: OSStatus = 0
public let kCFBooleanTrue: CFBoolean! = true
public let kCFBooleanFalse: CFBoolean! = false
/// As the value of a property, it removes that property from an image that is written.
public var kCFNull: NSNull! { NSNull() }

// The keys of a bundle's `infoDictionary`.
public let kCFBundleNameKey: CFString! = "CFBundleName"
public let kCFBundleVersionKey: CFString! = "CFBundleVersion"
public let kCFBundleIdentifierKey: CFString! = "CFBundleIdentifier"
public let kCFBundleExecutableKey: CFString! = "CFBundleExecutable"

public func CFArrayGetCount(_ array: CFArray!) -> CFIndex { array.count }
public func CFDictionaryGetCount(_ dictionary: CFDictionary!) -> CFIndex { dictionary.count }

public func CFDataGetLength(_ data: CFData!) -> CFIndex { data.count }

/// The bytes, which stay valid for as long as the data, or the image that it came from, is alive and unchanged.
public func CFDataGetBytePtr(_ data: CFData!) -> UnsafePointer<UInt8>! {
    let longestInline = 14
    guard data.count <= longestInline else { return data.withUnsafeBytes { $0.bindMemory(to: UInt8.self).baseAddress } }
    return shortData.withLock { copies in
        let copy = copies[data] ?? NSData(data: data + [0])
        copies[data] = copy
        return Handoff(copy.bytes.assumingMemoryBound(to: UInt8.self))
    }.value
}

/// `Data` keeps a few bytes inside itself, and so at no lasting address. Each such value gets one copy, which stays.
private let shortData = Locked<[Data: NSData]>([:])

/// Runs `body`. Linux has no autoreleased objects to drain.
public func autoreleasepool<Result, Failure: Error>(
    invoking body: () throws(Failure) -> Result
) throws(Failure) -> Result {
    try body()
}

extension Double {
    /// A number from a client's dictionary, whichever numeric type it was written in.
    package init?(anyNumber value: Any?) {
        switch value {
        case let number as any BinaryFloatingPoint: self.init(number)
        case let number as any BinaryInteger: self.init(number)
        case let number as NSNumber: self = number.doubleValue
        case let flag as Bool: self = flag ? 1 : 0
        default: return nil
        }
    }
}
