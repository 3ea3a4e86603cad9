/// A vector in 8 bits: each of its numbers is about `scale` times a whole one.
package struct QuantizedVector: Sendable {
    package let scale: Float
    package let values: [Int8]

    package init(_ numbers: ArraySlice<Float>) {
        let greatest = numbers.reduce(0) { max($0, abs($1)) }
        let scale = greatest > 0 ? greatest / 127 : 1
        self.scale = scale
        values = numbers.map { $0.isFinite ? Int8(($0 / scale).rounded()) : 0 }
    }
}
