import Foundation
import PhotosPixels

/// The steps that make a filtered picture, as plain values that a host sends to a worker.
///
/// Every step gives a picture on an endless plane, in premultiplied linear light. As in Core Image, y grows upwards,
/// so the `y` of a rectangle is its bottom row.
package struct FilterGraph: Sendable, Codable {
    package struct Step: Sendable, Codable {
        package var operation: FilterOperation
        /// The places of earlier steps.
        package var inputs: [Int]
        /// The picture is clear outside this. Nil when it has no end.
        package var bounds: PixelRect?

        package init(_ operation: FilterOperation, inputs: [Int], bounds: PixelRect?) {
            self.operation = operation
            self.inputs = inputs
            self.bounds = bounds
        }
    }

    /// The last one gives the result.
    package var steps: [Step] = []

    package init() {}

    /// Adds a step, and returns its place.
    package mutating func append(_ step: Step) -> Int {
        steps.append(step)
        return steps.count - 1
    }
}

/// What one step does with its inputs.
package enum FilterOperation: Sendable, Codable {
    /// One of the request's sources, with its bottom left corner at the origin.
    case source(Int)
    /// Computes each pixel from the same pixel of each input.
    case kernel(PixelKernel)
    /// Passes its input on, so that only the step's bounds apply.
    case crop
    /// Repeats the pixels at the edges of a rectangle outwards.
    case clamp(PixelRect)
    case transform(AffineMap, Sampling)
    /// Scales an input that has bounds from its bottom left corner, through a Lanczos filter.
    case resize(across: Double, up: Double)
    case blur(Blur)
    /// Fills each cell of a grid with its average. The rectangle is one of the cells.
    case averageCells(PixelRect)
}

/// How a transform reads between pixels. The raw values are the names that libvips has for them.
package enum Sampling: String, Sendable, Codable {
    case nearest
    case linear = "bilinear"
    case cubic = "bicubic"
}

/// What keeps a graph from taking all of a machine's time or memory.
package enum FilterLimits {
    /// The most steps that may follow each other.
    package static let depth = 500
    /// The most steps in all, where one that is used twice counts twice.
    package static let stepCount = 4000
    /// The largest coordinate, and the largest value of an argument.
    package static let magnitude = 1e9
    /// The largest radius of a blur, and side of a cell, in pixels.
    package static let radius = 2000.0
    /// The longest side that any step is computed for, in pixels.
    package static let side = 1_000_000
    /// The most pixels to compute, summed over all steps. A slow step counts several times.
    package static let work = 10e9
    /// The most bytes that the steps may hold at once.
    package static let memory = 2e9
    /// The most pixels to decode, summed over all sources.
    package static let sourcePixels = 600_000_000
}
