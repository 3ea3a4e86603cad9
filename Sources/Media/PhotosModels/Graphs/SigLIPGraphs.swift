import PhotosCore
import PhotosImaging

/// Makes SigLIP2's two networks from its weights, which are all that its makers publish. One turns a picture into a
/// vector, and the other a text.
struct SigLIPGraphs {
    let weights: TensorFile

    func write(in folder: FilePath) throws {
        let files = FileSystem()
        try Tower(weights: weights, prefix: "vision_model.")
            .writeForPictures(to: files.create(folder / PictureModel.networkName))
        try Tower(weights: weights, prefix: "text_model.")
            .writeForTexts(to: files.create(folder / DescriptionModel.networkName))
        try writeTokenTable(to: files.create(folder / DescriptionModel.tokenTableName))
    }

    /// Writes each token's row as a scale and then 8-bit numbers. The table is larger than both networks together, and
    /// a search needs only a few rows, so it stays outside them.
    private func writeTokenTable(to file: File) throws {
        let name = "text_model.embeddings.token_embedding.weight"
        let tokenCount = try weights.shape(of: name)[0]
        let rowsAtOnce = 4096
        for first in stride(from: 0, to: tokenCount, by: rowsAtOnce) {
            let rows = try weights.tensor(name, rows: first..<min(tokenCount, first + rowsAtOnce)).quantizedRows
            var bytes: [UInt8] = []
            for row in rows {
                withUnsafeBytes(of: row.scale) { bytes += $0 }
                row.values.withUnsafeBytes { bytes += $0 }
            }
            try file.write(bytes, at: first * DescriptionModel.tokenRowBytes)
        }
    }
}

/// One of the two transformers, which have the same layers.
private struct Tower {
    typealias Value = ONNXGraph.Value

    let weights: TensorFile
    let prefix: String
    let graph = ONNXGraph()

    private static let width = PictureModel.vectorLength
    private static let layerCount = 12
    private static let headCount = 12
    private static let patchSide = 16

    func writeForPictures(to file: File) throws {
        let patches = graph.apply(
            "Conv", graph.input, try constant("embeddings.patch_embedding.weight"),
            try constant("embeddings.patch_embedding.bias"),
            attributes: ["strides": .integers([Self.patchSide, Self.patchSide])])
        let tokens = transpose(graph.apply("Reshape", patches, graph.integers(1, Int64(Self.width), -1)), [0, 2, 1])
        let encoded = try normalize(encode(tokens), "post_layernorm")
        try finish(pool(encoded), inputShape: [1, 3, PictureModel.side, PictureModel.side], in: file)
    }

    /// The input is the tokens' rows of the table, and the last place of the output stands for the whole text.
    func writeForTexts(to file: File) throws {
        let encoded = try normalize(encode(graph.input), "final_layer_norm")
        let last = graph.apply("Gather", encoded, graph.integers(-1), attributes: ["axis": .integer(1)])
        try finish(exactLinear(last, "head"), inputShape: [1, Tokenizer.length, Self.width], in: file)
    }

    /// Scales the result to a length of 1, and writes the graph.
    private func finish(_ vector: Value, inputShape: [Int], in file: File) throws {
        let flat = graph.apply("Reshape", vector, graph.integers(1, Int64(Self.width)))
        let unit = graph.apply("LpNormalization", flat, attributes: ["axis": .integer(1), "p": .integer(2)])
        try graph.write(to: file, inputShape: inputShape, output: unit, outputShape: [1, Self.width])
    }

    private func encode(_ tokens: Value) throws -> Value {
        var state = graph.apply("Add", tokens, try constant("embeddings.position_embedding.weight"))
        for number in 0..<Self.layerCount {
            let layer = "encoder.layers.\(number)."
            let scaled = scaleEachToken(try normalize(state, layer + "layer_norm1"))
            let attended = try attend(
                queries: linear(scaled, layer + "self_attn.q_proj"), keys: linear(scaled, layer + "self_attn.k_proj"),
                values: linear(scaled, layer + "self_attn.v_proj"))
            state = graph.apply("Add", state, try linear(scaleEachToken(attended), layer + "self_attn.out_proj"))

            let widened = try linear(scaleEachToken(normalize(state, layer + "layer_norm2")), layer + "mlp.fc1")
            state = graph.apply("Add", state, try linear(scaleEachToken(activate(widened)), layer + "mlp.fc2"))
        }
        return state
    }

    /// Makes one vector of a picture's patches: a learnt probe attends to them all.
    private func pool(_ patches: Value) throws -> Value {
        /// The projections of the queries, the keys and the values are thirds of one tensor.
        func project(_ input: Value, third: Int) throws -> Value {
            let rows = third * Self.width..<(third + 1) * Self.width
            return try exactLinear(
                input, weight: weights.tensor(prefix + "head.attention.in_proj_weight", rows: rows),
                bias: weights.tensor(prefix + "head.attention.in_proj_bias", rows: rows))
        }
        let attended = try attend(
            queries: project(constant("head.probe"), third: 0), keys: project(patches, third: 1),
            values: project(patches, third: 2))
        let pooled = try exactLinear(attended, "head.attention.out_proj")
        let widened = try exactLinear(normalize(pooled, "head.layernorm"), "head.mlp.fc1")
        return graph.apply("Add", pooled, try exactLinear(activate(widened), "head.mlp.fc2"))
    }

    private func attend(queries: Value, keys: Value, values: Value) -> Value {
        let headWidth = Self.width / Self.headCount
        func heads(_ tokens: Value, order: [Int]) -> Value {
            transpose(graph.apply("Reshape", tokens, graph.integers(0, 0, Int64(Self.headCount), -1)), order)
        }
        let products = graph.apply("MatMul", heads(queries, order: [0, 2, 1, 3]), heads(keys, order: [0, 2, 3, 1]))
        let scores = graph.apply("Mul", products, graph.constant([1 / Float(headWidth).squareRoot()], shape: []))
        let shares = graph.apply("Softmax", scores, attributes: ["axis": .integer(-1)])
        let mixed = graph.apply("MatMul", shares, heads(values, order: [0, 2, 1, 3]))
        return graph.apply("Reshape", transpose(mixed, [0, 2, 1, 3]), graph.integers(0, 0, Int64(Self.width)))
    }

    /// Divides each token by its greatest number. The runtime rounds a whole tensor to 8 bits with one scale, and a few
    /// tokens are so much greater than the rest that those would be lost.
    private func scaleEachToken(_ tokens: Value) -> (tokens: Value, scales: Value) {
        let scales = graph.apply("ReduceMax", graph.apply("Abs", tokens), graph.integers(-1))
        return (graph.apply("Div", tokens, scales), scales)
    }

    /// A linear layer whose weights have 8 bits, with one scale for each output.
    private func linear(_ input: (tokens: Value, scales: Value), _ name: String) throws -> Value {
        let weight = try weights.tensor(prefix + name + ".weight")
        let rows = weight.quantizedRows
        let inputCount = weight.shape[1]
        var transposed = [Int8](repeating: 0, count: weight.values.count)
        for (output, row) in rows.enumerated() {
            for (place, value) in row.values.enumerated() { transposed[place * rows.count + output] = value }
        }
        let product = graph.apply(
            "DynamicQuantizeMatMul", input.tokens, graph.constant(transposed, shape: [inputCount, rows.count]),
            graph.constant(rows.map(\.scale), shape: [rows.count]), domain: ONNXGraph.runtimeDomain)
        return graph.apply("Add", graph.apply("Mul", product, input.scales), try constant(name + ".bias"))
    }

    private func exactLinear(_ input: Value, _ name: String) throws -> Value {
        try exactLinear(
            input, weight: weights.tensor(prefix + name + ".weight"), bias: weights.tensor(prefix + name + ".bias"))
    }

    private func exactLinear(_ input: Value, weight: Tensor, bias: Tensor) -> Value {
        let matrix = transpose(graph.constant(weight.values, shape: weight.shape), [1, 0])
        return graph.apply("Add", graph.apply("MatMul", input, matrix), graph.constant(bias.values, shape: bias.shape))
    }

    private func normalize(_ tokens: Value, _ name: String) throws -> Value {
        graph.apply(
            "LayerNormalization", tokens, try constant(name + ".weight"), try constant(name + ".bias"),
            attributes: ["epsilon": .number(1e-6)])
    }

    private func activate(_ tokens: Value) -> Value {
        graph.apply("Gelu", tokens, attributes: ["approximate": .text("tanh")])
    }

    private func transpose(_ value: Value, _ order: [Int]) -> Value {
        graph.apply("Transpose", value, attributes: ["perm": .integers(order)])
    }

    private func constant(_ name: String) throws -> Value {
        let tensor = try weights.tensor(prefix + name)
        return graph.constant(tensor.values, shape: tensor.shape)
    }
}

extension Tensor {
    fileprivate var quantizedRows: [QuantizedVector] {
        let length = shape[1]
        return stride(from: 0, to: values.count, by: length).map { QuantizedVector(values[$0..<$0 + length]) }
    }
}
