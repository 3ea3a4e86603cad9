import Foundation
import PhotosCore
import PhotosFormats

/// How a timed value is stored. The raw values are QuickTime's well-known types.
enum MetadataType: Int {
    case bytes = 0
    case text = 1
    case float32 = 23
    case float64 = 24
    case int8 = 65
    case int16 = 66
    case int32 = 67
    case int64 = 74

    static let named: [String: MetadataType] = [
        kCMMetadataBaseDataType_RawData: .bytes, kCMMetadataBaseDataType_UTF8: .text,
        kCMMetadataBaseDataType_Float32: .float32, kCMMetadataBaseDataType_Float64: .float64,
        kCMMetadataBaseDataType_SInt8: .int8, kCMMetadataBaseDataType_SInt16: .int16,
        kCMMetadataBaseDataType_SInt32: .int32, kCMMetadataBaseDataType_SInt64: .int64,
    ]

    /// Any other type counts as plain bytes.
    init(of key: TimedMetadataFormat.Key) { self = Self(rawValue: key.type) ?? .bytes }

    /// Nil if the item has no value of this type.
    func bytes(of item: AVMetadataItem) -> [UInt8]? {
        switch self {
        case .bytes: item.dataValue.map(Array.init)
        case .text: item.stringValue.map { Array($0.utf8) }
        case .float32: item.numberValue?.floatValue.bitPattern.bigEndianBytes
        case .float64: item.numberValue?.doubleValue.bitPattern.bigEndianBytes
        case .int8: item.numberValue?.int8Value.bigEndianBytes
        case .int16: item.numberValue?.int16Value.bigEndianBytes
        case .int32: item.numberValue?.int32Value.bigEndianBytes
        case .int64: item.numberValue?.int64Value.bigEndianBytes
        }
    }

    func value(of bytes: [UInt8]) -> any NSCopying & NSObjectProtocol {
        let bits = bytes.prefix(8).reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
        return switch self {
        case .bytes: NSData(data: Data(bytes))
        case .text: NSString(string: String(decoding: bytes, as: UTF8.self))
        case .float32: NSNumber(value: Float(bitPattern: UInt32(truncatingIfNeeded: bits)))
        case .float64: NSNumber(value: Double(bitPattern: bits))
        case .int8: NSNumber(value: Int8(truncatingIfNeeded: bits))
        case .int16: NSNumber(value: Int16(truncatingIfNeeded: bits))
        case .int32: NSNumber(value: Int32(truncatingIfNeeded: bits))
        case .int64: NSNumber(value: Int64(truncatingIfNeeded: bits))
        }
    }
}
