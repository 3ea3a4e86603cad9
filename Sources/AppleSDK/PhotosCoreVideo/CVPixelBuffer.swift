import Foundation
import PhotosCore
@_exported import PhotosCoreGraphics
import PhotosImaging

/// The more general names of a pixel buffer, which is the only kind of buffer here.
public typealias CVImageBuffer = CVPixelBuffer
/// The more general names of a pixel buffer, which is the only kind of buffer here.
public typealias CVBuffer = CVPixelBuffer

/// One frame of 8-bit pixels that can be written to, with four bytes a pixel and rows from the top.
public final class CVPixelBuffer: @unchecked Sendable {
    private static let orders: [OSType: BitmapFormat.Order] = [
        kCVPixelFormatType_32BGRA: .bgra, kCVPixelFormatType_32ARGB: .argb, kCVPixelFormatType_32RGBA: .rgba,
        kCVPixelFormatType_32ABGR: .abgr,
    ]

    package let size: PixelSize
    package let formatType: OSType
    package let order: BitmapFormat.Order
    package let bytes: UnsafeMutableRawBufferPointer
    /// What the levels mean. Whoever fills the buffer sets it.
    package var colorSpace = CGColorSpace.standard

    /// Nil for a format that a buffer cannot have.
    package static func order(of formatType: OSType) -> BitmapFormat.Order? { orders[formatType] }

    /// A clear buffer. Nil if the size or the format is impossible, or memory is short.
    package init?(size: PixelSize, formatType: OSType) {
        guard size.isRenderable, let order = Self.order(of: formatType),
            let memory = calloc(size.width * 4, size.height)
        else { return nil }
        self.size = size
        self.formatType = formatType
        self.order = order
        bytes = UnsafeMutableRawBufferPointer(start: memory, count: size.width * 4 * size.height)
    }

    deinit { free(bytes.baseAddress) }

    package var bytesPerRow: Int { size.width * 4 }
}

/// Makes a clear buffer in one of the four 32-bit formats. The attributes change nothing.
@discardableResult
public func CVPixelBufferCreate(
    _ allocator: CFAllocator?, _ width: Int, _ height: Int, _ pixelFormatType: OSType,
    _ pixelBufferAttributes: CFDictionary?, _ pixelBufferOut: UnsafeMutablePointer<CVPixelBuffer?>
) -> CVReturn {
    let size = PixelSize(width: width, height: height)
    pixelBufferOut.pointee = CVPixelBuffer(size: size, formatType: pixelFormatType)
    guard size.isRenderable else { return kCVReturnInvalidSize }
    guard CVPixelBuffer.order(of: pixelFormatType) != nil else { return kCVReturnInvalidPixelFormat }
    return pixelBufferOut.pointee == nil ? kCVReturnAllocationFailed : kCVReturnSuccess
}

public func CVPixelBufferGetWidth(_ pixelBuffer: CVPixelBuffer) -> Int { pixelBuffer.size.width }
public func CVPixelBufferGetHeight(_ pixelBuffer: CVPixelBuffer) -> Int { pixelBuffer.size.height }
public func CVPixelBufferGetBytesPerRow(_ pixelBuffer: CVPixelBuffer) -> Int { pixelBuffer.bytesPerRow }
public func CVPixelBufferGetDataSize(_ pixelBuffer: CVPixelBuffer) -> Int { pixelBuffer.bytes.count }
public func CVPixelBufferGetPixelFormatType(_ pixelBuffer: CVPixelBuffer) -> OSType { pixelBuffer.formatType }

/// The pixels, which stay where they are for as long as the buffer lives.
public func CVPixelBufferGetBaseAddress(_ pixelBuffer: CVPixelBuffer) -> UnsafeMutableRawPointer? {
    pixelBuffer.bytes.baseAddress
}

/// Always succeeds, since the pixels are always in main memory.
@discardableResult
public func CVPixelBufferLockBaseAddress(_ pixelBuffer: CVPixelBuffer, _ flags: CVPixelBufferLockFlags) -> CVReturn {
    kCVReturnSuccess
}

/// Always succeeds. It keeps the buffer, and so its pixels, alive until this call.
@discardableResult
public func CVPixelBufferUnlockBaseAddress(_ pixelBuffer: CVPixelBuffer, _ flags: CVPixelBufferLockFlags) -> CVReturn {
    withExtendedLifetime(pixelBuffer) { kCVReturnSuccess }
}
