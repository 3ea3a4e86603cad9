import PhotosCore

extension LightSource {
    /// Returns single pixels from an even grid over the picture, for statistics. None is averaged with its neighbours.
    package func samples(perSide side: Int) -> [SIMD4<Float>] {
        var samples = [SIMD4<Float>](repeating: .zero, count: side * side)
        samples.withUnsafeMutableBufferPointer { samples in
            for index in samples.indices {
                let row = (2 * (index / side) + 1) * size.height / (2 * side)
                let column = (2 * (index % side) + 1) * size.width / (2 * side)
                read(row: row, from: column, into: UnsafeMutableBufferPointer(rebasing: samples[index...index]))
            }
        }
        return samples
    }

    /// The light that only the brightest hundredth of the picture exceeds, in any one channel.
    package var nearlyBrightest: Float {
        let samples = samples(perSide: 192)
        let rank = samples.count * 99 / 100
        return (0..<3).reduce(0) { brightest, channel in max(brightest, samples.map { $0[channel] }.sorted()[rank]) }
    }
}
