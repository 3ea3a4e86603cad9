import Foundation
import PhotosCoreGraphics
import PhotosTestSupport

extension CGImage {
    var quadrants: String { Quadrants.read(dataProvider?.data ?? Data(), width: width, height: height) }
    var sides: [Int] { [width, height] }
}

func bitmap(_ width: Int, _ height: Int, info: UInt32 = CGImageAlphaInfo.premultipliedLast.rawValue) -> CGContext? {
    CGContext(
        data: nil, width: width, height: height, bitsPerComponent: 8, bytesPerRow: 0,
        space: CGColorSpaceCreateDeviceRGB(), bitmapInfo: info)
}
