import PhotosCore
import PhotosPixels

/// Asks a worker for the pixels of one rectangle of a graph's result.
package struct FilterRequest: Sendable, Codable {
    /// A picture that a graph starts from.
    package struct Source: Sendable, Codable {
        package var width: Int
        package var height: Int
        /// Nil for an encoded file, such as a JPEG.
        package var bitmap: BitmapLayout?
        /// Where its bytes lie in the job's file. Nil when they are all of it.
        package var range: Range<Int>?

        package init(size: PixelSize, bitmap: BitmapLayout?) {
            width = size.width
            height = size.height
            self.bitmap = bitmap
        }

        package var size: PixelSize { PixelSize(width: width, height: height) }
    }

    package var graph: FilterGraph
    package var sources: [Source] = []
    package var area: PixelRect
    /// The result comes in rows from the top, with no padding.
    package var format: BitmapFormat

    package init(graph: FilterGraph, area: PixelRect, format: BitmapFormat) {
        self.graph = graph
        self.area = area
        self.format = format
    }
}

/// How rows of pixels lie in memory, from the top.
package struct BitmapLayout: Sendable, Codable {
    package var format: BitmapFormat
    package var bytesPerRow: Int

    package init(format: BitmapFormat, bytesPerRow: Int) {
        self.format = format
        self.bytesPerRow = bytesPerRow
    }

    /// Whether `byteCount` bytes hold a picture of this size.
    package func fits(_ size: PixelSize, in byteCount: Int) -> Bool {
        size.isRenderable && bytesPerRow / format.bytesPerPixel >= size.width && byteCount / bytesPerRow >= size.height
    }
}
