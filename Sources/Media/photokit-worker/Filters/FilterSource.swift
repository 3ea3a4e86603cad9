import Foundation
import PhotosCore
import PhotosFilters
import PhotosPixels
import PhotosWorkerProtocol

/// A picture that a graph starts from. Planning notes what is needed of it, and then only that is decoded.
final class FilterSource {
    /// Fills a run with premultiplied light. The column and the row count from the top left.
    private typealias RunReader = (_ column: Int, _ row: Int, UnsafeMutableBufferPointer<Pixel>) -> Void

    private let description: FilterRequest.Source
    /// From the top left. Nil while nothing is needed.
    private(set) var neededRegion: PixelRect?
    private var read: RunReader?

    init(_ description: FilterRequest.Source) { self.description = description }

    /// A part of the picture, which can be computed after ``load(from:)``.
    func image(in area: PixelRect) throws(ImagingError) -> LazyImage {
        let height = description.height
        let region = PixelRect(x: area.x, y: height - area.end.y, width: area.width, height: area.height)
        neededRegion = neededRegion?.union(region) ?? region
        return try LazyImage(area) { [self] run in read?(run.x, height - 1 - run.y, run.output) }
    }

    /// Decodes what is needed from the job's file.
    func load(from job: Input) throws {
        guard let region = neededRegion else { return }
        guard let bitmap = description.bitmap else {
            read = try decode(region, of: encodedFile(in: job))
            return
        }
        let bytes = try bytes(in: job)
        guard bitmap.fits(description.size, in: bytes.count), let start = bytes.baseAddress else { throw Self.cutShort }
        let reader = BitmapReader(bitmap.format)
        let bytesPerPixel = bitmap.format.bytesPerPixel
        read = { column, row, output in
            withExtendedLifetime(job) {
                reader.read(from: start + row * bitmap.bytesPerRow + column * bytesPerPixel, into: output)
            }
        }
    }

    private static let cutShort = ImagingError(.invalidRequest, "the pixels of a source are cut short")

    private func bytes(in job: Input) throws(ImagingError) -> UnsafeRawBufferPointer {
        let all = try job.bytes()
        guard let range = description.range else { return all }
        guard range.lowerBound >= 0, range.upperBound <= all.count else { throw Self.cutShort }
        return UnsafeRawBufferPointer(rebasing: all[range])
    }

    /// The decoders take whole files, so a source that shares the job's file gets one of its own.
    private func encodedFile(in job: Input) throws -> Input {
        guard description.range != nil else { return job }
        return try Input(MemoryFile.sealed(Data(bytes(in: job))), threads: job.threads)
    }

    private func decode(_ region: PixelRect, of file: Input) throws -> RunReader {
        let picture = try file.picture(at: nil)
        try picture.size.checkLimit()
        guard picture.size == description.size else {
            throw ImagingError.undecodable("it has \(picture.size) pixels, but its header says \(description.size)")
        }
        let view = View(region: region, size: region.size, threads: file.threads, range: .deep)
        let light = try picture.decode(view).light(view)
        return { column, row, output in
            light.read(row: row - region.y, from: column - region.x, into: output)
            if light.hasAlpha { premultiply(output) }
        }
    }
}
