import Foundation
import PhotosCore

/// Makes pixel buffers of one size and format.
public final class CVPixelBufferPool: Sendable {
    fileprivate let size: PixelSize
    fileprivate let formatType: OSType

    /// Nil unless the attributes state a format, and they or `defaultSize` a size.
    package init?(attributes: [String: Any], defaultSize: PixelSize? = nil) {
        guard let width = Int(anyWholeNumber: attributes[kCVPixelBufferWidthKey]) ?? defaultSize?.width,
            let height = Int(anyWholeNumber: attributes[kCVPixelBufferHeightKey]) ?? defaultSize?.height,
            let formatType = OSType(anyWholeNumber: attributes[kCVPixelBufferPixelFormatTypeKey])
        else { return nil }
        size = PixelSize(width: width, height: height)
        self.formatType = formatType
    }
}

/// Makes a pool. The buffers' attributes must state a width, a height and a format.
@discardableResult
public func CVPixelBufferPoolCreate(
    _ allocator: CFAllocator?, _ poolAttributes: CFDictionary?, _ pixelBufferAttributes: CFDictionary?,
    _ poolOut: UnsafeMutablePointer<CVPixelBufferPool?>
) -> CVReturn {
    poolOut.pointee = (pixelBufferAttributes as? [String: Any]).flatMap { CVPixelBufferPool(attributes: $0) }
    return poolOut.pointee == nil ? kCVReturnInvalidArgument : kCVReturnSuccess
}

/// Makes a clear buffer of the pool's size and format.
@discardableResult
public func CVPixelBufferPoolCreatePixelBuffer(
    _ allocator: CFAllocator?, _ pool: CVPixelBufferPool, _ pixelBufferOut: UnsafeMutablePointer<CVPixelBuffer?>
) -> CVReturn {
    CVPixelBufferCreate(allocator, pool.size.width, pool.size.height, pool.formatType, nil, pixelBufferOut)
}

extension BinaryInteger {
    /// The nearest whole number to one from a client's dictionary. Nil if it is no number, or does not fit.
    package init?(anyWholeNumber value: Any?) {
        guard let number = Double(anyNumber: value) else { return nil }
        self.init(exactly: number.rounded())
    }
}
