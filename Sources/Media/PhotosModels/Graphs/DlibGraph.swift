import Foundation
import PhotosCore

/// Makes an ONNX graph of dlib's face network, a ResNet that turns a face into 128 numbers.
///
/// dlib's file holds each layer's name and then its weights, from the input on. It trusts the file, so its hash must
/// have been checked.
struct DlibGraph {
    private typealias Value = ONNXGraph.Value

    private let graph = ONNXGraph()
    /// The weights of the layers that are not in the graph yet.
    private var convolutions: ArraySlice<[Float]>
    private var scalings: ArraySlice<[Float]>

    /// For each stage of residual blocks: its channels and its number of blocks. Each but the first halves the picture.
    private static let stages = [(32, 3), (64, 4), (128, 3), (256, 3), (256, 1)]

    static func write(from source: File, to file: File) throws {
        let data = try source.readAll()
        var network = DlibGraph(
            convolutions: DlibReader.after("con_4", in: data).map { $0.tensor() }[...],
            scalings: DlibReader.after("affine_", in: data).map { $0.tensor() }[...])
        let features = network.features()
        // The last layer states its numbers of outputs and inputs before its weights.
        let matrix = DlibReader.after("fc_2", in: data)[0].skippingInteger().skippingInteger().tensor()
        let shape = [matrix.count / FaceModel.vectorLength, FaceModel.vectorLength]
        let graph = network.graph
        try graph.write(
            to: file, inputShape: [1, 3, FaceModel.chipSide, FaceModel.chipSide],
            output: graph.apply("MatMul", features, graph.constant(matrix, shape: shape)),
            outputShape: [1, FaceModel.vectorLength])
    }

    /// All the layers but the last.
    private mutating func features() -> Value {
        let first = graph.apply("Relu", convolve(graph.input, outputs: 32, kernel: 7, stride: 2))
        var state = graph.apply(
            "MaxPool", first, attributes: ["kernel_shape": .integers([3, 3]), "strides": .integers([2, 2])])
        var size = (channels: 32, side: 35)
        for (stage, (channels, blockCount)) in Self.stages.enumerated() {
            for block in 0..<blockCount {
                let halves = stage > 0 && block == 0
                let inner = graph.apply("Relu", convolve(state, outputs: channels, kernel: 3, stride: halves ? 2 : 1))
                var change = convolve(inner, outputs: channels, kernel: 3, stride: 1)
                if halves {
                    // dlib adds tensors of different sizes as if the smaller had zeros at its end.
                    let pooled = graph.apply(
                        "AveragePool", state,
                        attributes: ["kernel_shape": .integers([2, 2]), "strides": .integers([2, 2])])
                    state = pad(pooled, channels: channels - size.channels, pixels: 0)
                    change = pad(change, channels: 0, pixels: size.side / 2 - (size.side - 1) / 2)
                    size = (channels, size.side / 2)
                }
                state = graph.apply("Relu", graph.apply("Add", state, change))
            }
        }
        return graph.apply("Flatten", graph.apply("GlobalAveragePool", state))
    }

    /// Adds the next convolution, with the scaling that follows it worked into its weights.
    private mutating func convolve(_ input: Value, outputs: Int, kernel: Int, stride: Int) -> Value {
        // The one has its filters and then their biases, and the other its factors and then its offsets.
        let weights = convolutions.removeFirst()
        let scaling = scalings.removeFirst()
        let filterLength = weights.count / outputs - 1
        let filters = weights.dropLast(outputs).enumerated().map { $1 * scaling[$0 / filterLength] }
        let biases = weights.suffix(outputs).enumerated().map { $1 * scaling[$0] + scaling[outputs + $0] }
        let margin = stride == 1 ? kernel / 2 : 0
        return graph.apply(
            "Conv", input, graph.constant(filters, shape: [outputs, filterLength / (kernel * kernel), kernel, kernel]),
            graph.constant(biases, shape: [outputs]),
            attributes: ["strides": .integers([stride, stride]), "pads": .integers([margin, margin, margin, margin])])
    }

    private func pad(_ value: Value, channels: Int, pixels: Int) -> Value {
        graph.apply("Pad", value, graph.integers(0, 0, 0, 0, 0, Int64(channels), Int64(pixels), Int64(pixels)))
    }
}

/// A place in a file that dlib has serialized. A whole number there is a byte that gives its length, and then its
/// bytes.
private struct DlibReader {
    let data: Data
    let offset: Int

    /// The places that follow each layer of some type. Its name is written as a length and then the letters.
    static func after(_ name: String, in data: Data) -> [DlibReader] {
        let mark = Data([1, UInt8(name.utf8.count)] + name.utf8)
        var places: [DlibReader] = []
        while let found = data.range(of: mark, in: (places.last?.offset ?? 0)..<data.count) {
            places.append(DlibReader(data: data, offset: found.upperBound))
        }
        return places
    }

    private var integerLength: Int { Int(data[offset] & 15) }
    private var integer: Int { data[(offset + 1)...].prefix(integerLength).reversed().reduce(0) { $0 << 8 | Int($1) } }

    func skippingInteger() -> DlibReader { DlibReader(data: data, offset: offset + 1 + integerLength) }

    /// Reads a version, four sizes, and as many numbers as their product.
    func tensor() -> [Float] {
        var place = skippingInteger()
        var count = 1
        for _ in 0..<4 {
            count *= place.integer
            place = place.skippingInteger()
        }
        var numbers = [Float](repeating: 0, count: count)
        _ = numbers.withUnsafeMutableBytes { data.copyBytes(to: $0, from: place.offset..<place.offset + $0.count) }
        return numbers
    }
}
