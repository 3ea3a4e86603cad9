/// A stretch of one row that is being computed, with the same stretch of each input.
package struct PixelRun {
    /// Of the first pixel.
    package let x: Int
    package let y: Int
    package let output: UnsafeMutableBufferPointer<Pixel>
    private let inputs: UnsafePointer<UnsafeRawPointer?>

    package init(x: Int, y: Int, inputs: UnsafePointer<UnsafeRawPointer?>, output: UnsafeMutableBufferPointer<Pixel>) {
        self.x = x
        self.y = y
        self.inputs = inputs
        self.output = output
    }

    @inline(__always)
    func input(_ number: Int, at index: Int) -> Pixel {
        inputs[number].unsafelyUnwrapped.loadUnaligned(fromByteOffset: index * MemoryLayout<Pixel>.size, as: Pixel.self)
    }

    /// The middle of a pixel.
    @inline(__always)
    func position(at index: Int) -> SIMD2<Float> { SIMD2(Float(x + index) + 0.5, Float(y) + 0.5) }

    @inline(__always)
    func fill(_ pixel: (_ index: Int) -> Pixel) { for index in output.indices { output[index] = pixel(index) } }

    @inline(__always)
    func map(_ change: (Pixel) -> Pixel) { fill { change(input(0, at: $0)) } }

    /// Like `map`, for a change that takes and gives colours that are not premultiplied.
    @inline(__always)
    func mapStraight(_ change: (Pixel) -> Pixel) { map { change($0.unpremultiplied).premultiplied } }

    @inline(__always)
    func combine(_ change: (Pixel, Pixel) -> Pixel) { fill { change(input(0, at: $0), input(1, at: $0)) } }
}
