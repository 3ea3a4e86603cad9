import Foundation
import PhotosCore
import PhotosFilters
import PhotosPixels

/// Computes a rectangle of a graph's result. Only the decoded sources and the result are ever whole in memory.
func filter(_ request: FilterRequest, input: Input) throws -> (pixels: Data, isOpaque: Bool) {
    try LazyImage.load()
    let sources = request.sources.map(FilterSource.init)
    var planner = FilterPlanner(request.graph, sources: sources, threads: input.threads)
    let image = try planner.result(in: request.area)
    guard sources.compactMap(\.neededRegion?.pixelCount).reduce(0, +) <= Double(FilterLimits.sourcePixels) else {
        throw FilterBudget.refusal("too many pictures", limit: "\(FilterLimits.sourcePixels) pixels")
    }
    for source in sources {
        try source.load(from: input)
        try Server.checkCancellation()
    }
    return try bitmap(of: image, in: request.format, threads: input.threads)
}

/// Computes an image as rows of pixels from the top.
private func bitmap(of image: LazyImage, in format: BitmapFormat, threads: Int) throws -> (Data, isOpaque: Bool) {
    let height = image.area.height
    let bytesPerPixel = format.bytesPerPixel
    let bytesPerRow = image.area.width * bytesPerPixel
    guard let memory = malloc(height * bytesPerRow) else { throw ImagingError.outOfMemory }
    let writer = BitmapWriter(format)
    let isOpaque = Locked(true)
    do {
        try image.evaluate(threads: threads) { column, row, run in
            let destination = memory + (height - 1 - row) * bytesPerRow + column * bytesPerPixel
            if !writer.write(run, to: destination) { isOpaque.withLock { $0 = false } }
        }
    } catch {
        free(memory)
        throw error
    }
    // `Data` copies a few bytes at once, so it must be made after they are written.
    return (Data(bytesNoCopy: memory, count: height * bytesPerRow, deallocator: .free), isOpaque.current)
}
