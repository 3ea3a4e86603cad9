import PhotosFilters
import PhotosPixels

/// What a step is asked for: a rectangle, and the manner in which libvips will come for it.
struct Demand {
    /// The side of the tiles that libvips computes a result in.
    static let usualTileSide = 128.0

    var area: PixelRect
    /// About the side of the pieces in which the area is asked for.
    var tileSide = usualTileSide
    /// How often each pixel is computed, since the margins of neighbouring pieces overlap.
    var repeats = 1.0

    func with(_ area: PixelRect) -> Demand { Demand(area: area, tileSide: tileSide, repeats: repeats) }

    /// The demand on the input of a step that reads `margin` pixels around each of its own.
    func grown(by margin: Int) -> Demand {
        let side = tileSide + 2 * Double(margin)
        let growth = side / tileSide
        return Demand(area: area.grown(by: margin), tileSide: side, repeats: repeats * growth * growth)
    }
}

/// Adds up what a graph will cost while it is planned, so that an absurd one fails before any pixel is computed.
struct FilterBudget {
    private let threads: Int
    private var work = 0.0
    private var memory = 0.0

    init(threads: Int) { self.threads = threads }

    /// Counts one step. `cost` is its time for a pixel, as a multiple of a colour matrix's.
    mutating func charge(_ demand: Demand, cost: Double = 1) throws(ImagingError) {
        guard max(demand.area.width, demand.area.height) <= FilterLimits.side else {
            throw Self.refusal("an area of \(demand.area.size) pixels", limit: "\(FilterLimits.side) on a side")
        }
        work += demand.area.pixelCount * demand.repeats * cost
        guard work <= FilterLimits.work else {
            throw Self.refusal("too much work", limit: "\(Int(FilterLimits.work / 1e9)) billion pixel operations")
        }
        try hold(pixels: min(demand.tileSide * demand.tileSide, demand.area.pixelCount) * Double(threads))
    }

    /// Counts pixels that stay in memory.
    mutating func hold(pixels: Double) throws(ImagingError) {
        memory += pixels * Double(MemoryLayout<Pixel>.size)
        guard memory <= FilterLimits.memory else {
            throw Self.refusal("too much memory", limit: "\(Int(FilterLimits.memory / 1e9)) GB")
        }
    }

    static func refusal(_ need: String, limit: String) -> ImagingError {
        ImagingError(.invalidRequest, "its filters need \(need), and the limit is \(limit)")
    }
}
