import Foundation
import PhotosFilters
import PhotosPixels

/// Turns a graph into lazy images, working back from the rectangle that is wanted to what each step must give.
struct FilterPlanner {
    /// A shrunken picture is kept whole once it is this many times smaller than its input.
    private static let cachedReduction = 9

    private let graph: FilterGraph
    private let sources: [FilterSource]
    private var budget: FilterBudget

    init(_ graph: FilterGraph, sources: [FilterSource], threads: Int) {
        self.graph = graph
        self.sources = sources
        budget = FilterBudget(threads: threads)
    }

    /// The graph's result within a rectangle.
    mutating func result(in area: PixelRect) throws(ImagingError) -> LazyImage {
        try image(of: graph.steps.count - 1, Demand(area: area))
    }

    /// The picture of one step, for exactly the area that is asked for.
    private mutating func image(of index: Int, _ demand: Demand) throws(ImagingError) -> LazyImage {
        let step = graph.steps[index]
        try budget.charge(demand)
        guard let area = demand.area.intersection(step.bounds ?? demand.area) else {
            return try LazyImage(demand.area, make: PixelKernel.constant(.zero).apply)
        }
        return try perform(step, demand.with(area)).framed(to: demand.area)
    }

    private mutating func perform(_ step: FilterGraph.Step, _ demand: Demand) throws(ImagingError) -> LazyImage {
        switch step.operation {
        case .source(let number):
            return try sources[number].image(in: demand.area)
        case .kernel(let kernel):
            try budget.charge(demand, cost: kernel.cost)
            var inputs: [LazyImage] = []
            for input in step.inputs { inputs.append(try image(of: input, demand)) }
            return try LazyImage(demand.area, inputs: inputs, make: kernel.apply)
        case .crop:
            return try image(of: step.inputs[0], demand)
        case .clamp(let rect):
            return try clamped(step.inputs[0], to: rect, demand)
        case .transform(let map, let sampling):
            return try transformed(step.inputs[0], by: map, sampling, demand)
        case .resize(let across, let up):
            return try resized(step, by: SIMD2(across, up), demand)
        case .blur(let blur):
            return try blurred(step.inputs[0], with: blur, demand)
        case .averageCells(let cell):
            let cells = demand.area.cells(like: cell)
            return try shrunk(step.inputs[0], toCellsLike: cell, demand.with(cells))
                .zoomed(by: cell.sides, at: cells.pixels(ofCellsLike: cell).origin).framed(to: demand.area)
        }
    }

    /// An input, with the edges of `rect` repeated outwards if there is one.
    private mutating func clamped(_ input: Int, to rect: PixelRect?, _ demand: Demand) throws(ImagingError) -> LazyImage
    {
        guard let rect, !rect.size.isEmpty else { return try image(of: input, demand) }
        try budget.charge(demand)
        return try image(of: input, demand.with(demand.area.nearestPart(of: rect)))
            .framed(to: demand.area, repeatingEdges: true)
    }

    /// An input with one pixel for each cell of a grid. The demand counts in cells.
    private mutating func shrunk(
        _ input: Int, toCellsLike cell: PixelRect, clampedTo rect: PixelRect? = nil, _ demand: Demand
    ) throws(ImagingError) -> LazyImage {
        let pixels = demand.area.pixels(ofCellsLike: cell)
        guard cell.sides != .one else {
            return try clamped(input, to: rect, demand.with(pixels)).moved(to: demand.area.origin)
        }
        let isCached = cell.pixelCount >= Double(Self.cachedReduction)
        let large = try clamped(input, to: rect, Demand(area: pixels, repeats: isCached ? 1 : demand.repeats))
        let small = try large.shrunk(by: cell.sides, at: demand.area.origin)
        guard isCached else { return small }
        try budget.hold(pixels: demand.area.pixelCount)
        return try small.cached()
    }

    private mutating func transformed(_ input: Int, by map: AffineMap, _ sampling: Sampling, _ demand: Demand)
        throws(ImagingError) -> LazyImage
    {
        if map.keepsPixels, map.isTranslation {
            let area = PixelRect(origin: demand.area.origin &- SIMD2<Int>(map.offset), sides: demand.area.sides)
            return try image(of: input, demand.with(area)).moved(to: demand.area.origin)
        }
        // Averaging first keeps fine detail from turning into false patterns.
        let box = sampling == .nearest ? .one : try Self.box(forScale: map.scale)
        let rest = map.afterShrinking(by: SIMD2<Double>(box))
        // A picture that is only scaled keeps its hard edges. One that is turned gets smooth ones.
        let edges = map.keepsAxes ? graph.steps[input].bounds : nil
        let cell = PixelRect(origin: .zero, sides: box)
        let small = try shrunk(input, toCellsLike: cell, clampedTo: edges, inputDemand(of: rest, demand))
        return try small.transformed(by: rest, map.keepsPixels ? .nearest : sampling, to: demand.area)
    }

    /// Counts a transform, and returns what it asks of its input.
    private mutating func inputDemand(of map: AffineMap, _ demand: Demand) throws(ImagingError) -> Demand {
        try budget.charge(demand, cost: 4)
        let inverse = map.inverse
        guard let area = PixelRect(enclosing: demand.area.corners.map { inverse($0) }) else { throw Self.absurdScale }
        let stretch = max(abs(inverse.xAxis.x) + abs(inverse.yAxis.x), abs(inverse.xAxis.y) + abs(inverse.yAxis.y))
        let needed = Demand(area: area, tileSide: max(1, demand.tileSide * stretch), repeats: demand.repeats).grown(
            by: 2)
        try budget.charge(needed)
        return needed
    }

    private mutating func resized(_ step: FilterGraph.Step, by scale: SIMD2<Double>, _ demand: Demand)
        throws(ImagingError) -> LazyImage
    {
        guard let whole = graph.steps[step.inputs[0]].bounds, let result = step.bounds else { throw Self.absurdScale }
        try budget.charge(demand.with(result), cost: 0)
        // The Lanczos filter is left at least twice as many pixels as it puts out.
        let cell = PixelRect(origin: whole.origin, sides: try Self.box(forScale: scale * 2))
        let rest = scale * SIMD2<Double>(cell.sides)
        let needed = Demand(
            area: whole.cells(like: cell), tileSide: max(1, demand.tileSide / rest.min()), repeats: demand.repeats)
        try budget.charge(demand, cost: 8)
        try budget.charge(needed, cost: 8)
        return try shrunk(step.inputs[0], toCellsLike: cell, clampedTo: whole, needed)
            .resized(by: rest, at: result.origin).framed(to: demand.area, repeatingEdges: true)
    }

    private mutating func blurred(_ input: Int, with blur: Blur, _ demand: Demand) throws(ImagingError) -> LazyImage {
        let weights = blur.weights
        let cell = PixelRect(origin: .zero, sides: SIMD2(repeating: blur.reduction))
        let enlargement = AffineMap(scale: SIMD2<Double>(cell.sides))
        let small = blur.reduction == 1 ? demand : try inputDemand(of: enlargement, demand)
        let needed = small.grown(by: weights.count / 2)
        try budget.charge(small.with(needed.area), cost: Double(weights.count))
        let result = try shrunk(input, toCellsLike: cell, needed).convolved(with: weights).framed(to: small.area)
        return blur.reduction == 1 ? result : try result.transformed(by: enlargement, .linear, to: demand.area)
    }

    /// The largest box of pixels that a scale makes into one pixel or less.
    private static func box(forScale scale: SIMD2<Double>) throws(ImagingError) -> SIMD2<Int> {
        guard scale.min() * Double(FilterLimits.side) >= 1 else { throw absurdScale }
        return pointwiseMax(.one, SIMD2<Int>(1.000_001 / scale, rounding: .down))
    }

    private static let absurdScale = FilterBudget.refusal(
        "too large an area of their input", limit: "\(FilterLimits.side) pixels on a side")
}
