import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging
import PhotosTestSupport

/// A library with a clock that a test can move, and files that it knows by reference.
struct RenditionFixture {
    let scratch: Scratch
    let library: Library
    let renditions: Renditions
    let clock = Locked(Date())

    init() throws {
        scratch = try Scratch()
        library = try Library(root: scratch.path / "library") { [clock] in clock.current }
        renditions = try library.renditions()
    }

    func picture(_ name: String = "a.jpg", _ width: Int = 1200, _ height: Int = 900) throws -> ResourceRecord {
        try resource(Quadrants.write(name, in: scratch, width: width, height: height), width, height)
    }

    /// The name stands in for the hash.
    func resource(_ url: URL, _ width: Int, _ height: Int) throws -> ResourceRecord {
        let path = FilePath(url)
        let hash = ContentHash(bytes: Array(url.lastPathComponent.utf8))
        let blob = try library.write {
            try $0.addBlob(hash, byteCount: library.files.status(of: path).size, at: BlobLocation(.referenced, path))
        }
        return ResourceRecord(
            role: .photo, filename: path.name, contentType: "public.image", size: sides(width, height), blob: blob)
    }

    func render(_ resource: ResourceRecord, _ framing: Framing) throws -> PixelBuffer {
        try renditions.render(RenditionRequest(resource, framing)).pixels
    }

    /// As a scrolling client would, which keeps a preview.
    @discardableResult
    func browse(_ resource: ResourceRecord, _ side: Int) async throws -> PixelBuffer {
        let rendition = try await withCheckedThrowingContinuation { continuation in
            let request = RenditionRequest(resource, .atLeast(sides(side, side), fills: false))
            _ = renditions.render(request, priority: .visible) { continuation.resume(with: $0) }
        }
        try renditions.flush()
        return rendition.pixels
    }
}

func sides(_ width: Int, _ height: Int) -> PixelSize { PixelSize(width: width, height: height) }

extension PixelBuffer {
    var quadrants: String { Quadrants.read(bytes, width: size.width, height: size.height) }
}
