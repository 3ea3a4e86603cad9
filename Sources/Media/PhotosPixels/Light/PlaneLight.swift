internal import CPhotosPixels
import Foundation
import PhotosCore

/// The light that stored samples stand for.
package struct PlaneLight: LightSource {
    /// One channel of a plane.
    private struct Channel {
        let plane: Plane
        var offset = 0

        /// Returns where the sample of a pixel lies.
        func start<Sample>(row: Int, column: Int) -> UnsafePointer<Sample> {
            let line = UnsafeRawPointer(plane.raw.data + row * plane.raw.stride).assumingMemoryBound(to: Sample.self)
            return line + column * plane.channels + offset
        }
    }

    package let size: PixelSize
    package let hasAlpha: Bool
    /// Three channels of colour, and then one of alpha if there is any.
    private let channels: [Channel]
    /// What each channel adds to the levels of red, green and blue, and then a constant.
    private let mix: [SIMD4<Float>]
    private let table: LightTable

    /// Reads three planes of one size and depth.
    ///
    /// - Parameter mix: For each of red, green and blue, the weights of the three planes and a constant. They make
    ///   levels from 0 to 255 out of samples of that range.
    package init(planes: [Plane], mix: [Float], table: LightTable) {
        size = planes[0].size
        hasAlpha = false
        channels = planes.map { Channel(plane: $0) }
        self.mix = (0..<4).map { SIMD4(mix[$0], mix[4 + $0], mix[8 + $0], 0) }
        self.table = table
    }

    /// Reads a plane of red, green, blue and alpha.
    init(interleaved plane: Plane, hasAlpha: Bool, table: LightTable) {
        size = plane.size
        self.hasAlpha = hasAlpha
        channels = (0..<4).map { Channel(plane: plane, offset: $0) }
        mix = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], .zero]
        self.table = table
    }

    package func read(row: Int, from column: Int, into pixels: UnsafeMutableBufferPointer<SIMD4<Float>>) {
        switch channels[0].plane.depth {
        case .eight: read(UInt8.self, row: row, column: column, into: pixels)
        case .sixteen: read(UInt16.self, row: row, column: column, into: pixels)
        }
    }

    @inline(__always)
    private func read<Sample: FixedWidthInteger>(
        _: Sample.Type, row: Int, column: Int, into pixels: UnsafeMutableBufferPointer<SIMD4<Float>>
    ) {
        let first: UnsafePointer<Sample> = channels[0].start(row: row, column: column)
        let second: UnsafePointer<Sample> = channels[1].start(row: row, column: column)
        let third: UnsafePointer<Sample> = channels[2].start(row: row, column: column)
        let step = channels[0].plane.channels
        let toLevel = 255 / Float(Sample.max)
        let weights = (mix[0] * toLevel, mix[1] * toLevel, mix[2] * toLevel)
        let constant = mix[3]
        table.lights.withUnsafeBufferPointer { lights in
            let reds = lights.baseAddress!
            let greens = reds + LightTable.levelCount
            let blues = greens + LightTable.levelCount
            let output = pixels.baseAddress!
            for index in 0..<pixels.count {
                let place = index &* step
                let sum = weights.0 * Float(first[place]) + weights.1 * Float(second[place])
                let levels = (sum + weights.2 * Float(third[place]) + constant).bounded(by: 255)
                // A level between two of the table's gets its light from both.
                let below = (levels - 0.5).bounded(by: 254).nearestIntegers
                let shares = levels - SIMD4<Float>(below)
                var light = Self.between(reds + Int(below.x), shares.x)
                light += Self.between(greens + Int(below.y), shares.y)
                light += Self.between(blues + Int(below.z), shares.z)
                light.w = 1
                output[index] = light
            }
        }
        guard hasAlpha else { return }
        let alphas: UnsafePointer<Sample> = channels[3].start(row: row, column: column)
        for index in pixels.indices { pixels[index].w = Float(alphas[index * step]) / Float(Sample.max) }
    }

    @inline(__always)
    private static func between(_ entries: UnsafePointer<SIMD4<Float>>, _ share: Float) -> SIMD4<Float> {
        entries[0] + (entries[1] - entries[0]) * share
    }
}
