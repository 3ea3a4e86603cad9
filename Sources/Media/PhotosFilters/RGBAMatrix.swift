/// A 4 by 4 matrix and a bias, for colours that are not premultiplied.
package struct RGBAMatrix: Sendable, Codable {
    private var red: Pixel
    private var green: Pixel
    private var blue: Pixel
    private var alpha: Pixel
    private var bias: Pixel

    /// Each row has the weights of red, green, blue and alpha in one channel of the result.
    package init(rows: [SIMD4<Double>], bias: SIMD4<Double>) {
        func column(_ channel: Int) -> Pixel { Pixel(SIMD4<Double>(rows.map { $0[channel] })) }
        red = column(0)
        green = column(1)
        blue = column(2)
        alpha = column(3)
        self.bias = Pixel(bias)
    }

    /// Leaves alpha as it is, and adds `bias` to each colour channel.
    package init(_ mix: Matrix3, bias: SIMD3<Double> = .zero) {
        red = Pixel(SIMD4(mix.columns[0], 0))
        green = Pixel(SIMD4(mix.columns[1], 0))
        blue = Pixel(SIMD4(mix.columns[2], 0))
        alpha = [0, 0, 0, 1]
        self.bias = Pixel(SIMD4(bias, 0))
    }

    @inline(__always)
    func callAsFunction(_ color: Pixel) -> Pixel {
        let first: Pixel = red * color.x + green * color.y
        let second: Pixel = blue * color.z + alpha * color.w
        return first + second + bias
    }
}
