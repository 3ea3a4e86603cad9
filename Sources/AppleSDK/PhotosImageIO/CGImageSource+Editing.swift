import Foundation
import PhotosCore
import PhotosImaging

extension CGImageSource {
    /// Gives an upright JPEG or PNG that a worker has rendered the metadata of this source, and then any gain map.
    package func addingMetadata(to result: RenderResult, isPNG: Bool) throws(ImagingError) -> Data {
        var properties = properties(at: 0) ?? ImageProperties()
        properties.merge([kCGImagePropertyOrientation: CGImagePropertyOrientation.up.rawValue])
        let blocks = MetadataBlocks(properties, size: result.size, format: result.format)
        let picture = result.encoded ?? Data()
        if isPNG { return blocks.added(toPNG: picture) }
        guard let file = try blocks.added(toJPEG: picture, gainMap: result.gainMap) else {
            throw ImagingError(.invalidRequest, "its metadata is too long for a JPEG")
        }
        return file
    }
}
