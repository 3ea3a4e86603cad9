import Foundation
import PhotosFormats

/// The format of a track of timed metadata.
public typealias CMMetadataFormatDescription = CMFormatDescription
/// The four letters that name a way to store timed metadata.
public typealias CMMetadataFormatType = FourCharCode

public let kCMMetadataFormatType_Boxed: CMMetadataFormatType = FourCC("mebx").rawValue
public let kCMMetadataFormatDescriptionMetadataSpecificationKey_Identifier: CFString = "MetadataIdentifier"
public let kCMMetadataFormatDescriptionMetadataSpecificationKey_DataType: CFString = "MetadataDataType"
public let kCMFormatDescriptionError_InvalidParameter: OSStatus = -12710

public let kCMMetadataBaseDataType_RawData: CFString = "com.apple.metadata.datatype.raw-data"
public let kCMMetadataBaseDataType_SInt8: CFString = "com.apple.metadata.datatype.int8"
public let kCMMetadataBaseDataType_SInt16: CFString = "com.apple.metadata.datatype.int16"
public let kCMMetadataBaseDataType_SInt32: CFString = "com.apple.metadata.datatype.int32"
public let kCMMetadataBaseDataType_SInt64: CFString = "com.apple.metadata.datatype.int64"
public let kCMMetadataBaseDataType_Float32: CFString = "com.apple.metadata.datatype.float32"
public let kCMMetadataBaseDataType_Float64: CFString = "com.apple.metadata.datatype.float64"

/// Describes a track of timed metadata. Each specification is a dictionary with an identifier and a data type.
@discardableResult
public func CMMetadataFormatDescriptionCreateWithMetadataSpecifications(
    allocator: CFAllocator?, metadataType: CMMetadataFormatType, metadataSpecifications: CFArray,
    formatDescriptionOut: UnsafeMutablePointer<CMMetadataFormatDescription?>
) -> OSStatus {
    formatDescriptionOut.pointee = nil
    let keys = metadataSpecifications.compactMap { specification -> TimedMetadataFormat.Key? in
        let values = specification as? [String: Any] ?? [:]
        let identifier = values[kCMMetadataFormatDescriptionMetadataSpecificationKey_Identifier]
        guard let name = (identifier as? AVMetadataIdentifier)?.rawValue ?? identifier as? String,
            let typeName = values[kCMMetadataFormatDescriptionMetadataSpecificationKey_DataType] as? String,
            let type = MetadataType.named[typeName]
        else { return nil }
        return TimedMetadataFormat.Key(identifier: name, type: type.rawValue)
    }
    guard metadataType == kCMMetadataFormatType_Boxed, !keys.isEmpty, keys.count == metadataSpecifications.count,
        let format = TimedMetadataFormat(keys: keys)
    else { return kCMFormatDescriptionError_InvalidParameter }
    formatDescriptionOut.pointee = CMFormatDescription(
        .metadata, metadataType, storage: StoredFormat(sampleEntry: format.sampleEntry))
    return noErr
}

extension CMFormatDescription {
    /// Nil for the format of anything but timed metadata.
    var timedMetadata: TimedMetadataFormat? { storage.flatMap { TimedMetadataFormat(sampleEntry: $0.sampleEntry) } }
}
