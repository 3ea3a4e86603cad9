import Foundation
import PhotosImaging

extension UIImage {
    convenience init(_ pixels: PixelBuffer) { self.init(cgImage: CGImage(pixels)) }

    /// A JPEG, or a PNG if the picture is transparent.
    func encoded(jpegQuality: CGFloat) -> (data: Data, contentType: UTType)? {
        if cgImage?.hasAlpha == true { return pngData().map { ($0, .png) } }
        return jpegData(compressionQuality: jpegQuality).map { ($0, .jpeg) }
    }
}
