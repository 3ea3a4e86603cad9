import PhotosCore

/// Writes a network of one input and one output as an ONNX file. The numbers of the fields are those of `onnx.proto`.
final class ONNXGraph {
    /// The name of a tensor in the graph.
    typealias Value = String

    enum Attribute {
        case integer(Int)
        case integers([Int])
        case number(Float)
        case text(String)
    }

    /// The domain of ONNX Runtime's own operators.
    static let runtimeDomain = "com.microsoft"
    private static let operatorSet = 20
    private static let floatType = 1

    let input: Value = "input"
    private var graph = ProtobufWriter()
    private var valueCount = 0

    func constant(_ values: [Float], shape: [Int]) -> Value { constant(values, shape: shape, type: Self.floatType) }
    func constant(_ values: [Int8], shape: [Int]) -> Value { constant(values, shape: shape, type: 3) }
    func integers(_ values: Int64...) -> Value { constant(values, shape: [values.count], type: 7) }

    /// Adds an operator, and returns its result.
    func apply(
        _ operation: String, _ inputs: Value..., domain: String = "", attributes: KeyValuePairs<String, Attribute> = [:]
    ) -> Value {
        let output = newName()
        graph.add(1) { node in
            for input in inputs { node.add(1, input) }
            node.add(2, output)
            node.add(4, operation)
            for (name, value) in attributes { node.add(5) { Self.write(value, named: name, to: &$0) } }
            node.add(7, domain)
        }
        return output
    }

    /// Completes the graph, and writes it.
    func write(to file: File, inputShape: [Int], output: Value, outputShape: [Int]) throws {
        graph.add(2, "network")
        graph.add(11) { Self.describe(input, shape: inputShape, to: &$0) }
        graph.add(12) { Self.describe(output, shape: outputShape, to: &$0) }
        let model = ProtobufWriter { model in
            // The version of the file's format.
            model.add(1, 9)
            for (domain, version) in [("", Self.operatorSet), (Self.runtimeDomain, 1)] {
                model.add(8) {
                    $0.add(1, domain)
                    $0.add(2, version)
                }
            }
            model.add(7, bytes: graph.bytes)
        }
        try file.write(model.bytes, at: 0)
    }

    private func newName() -> Value {
        valueCount += 1
        return "v\(valueCount)"
    }

    private func constant(_ values: [some BitwiseCopyable], shape: [Int], type: Int) -> Value {
        let name = newName()
        graph.add(5) { tensor in
            for side in shape { tensor.add(1, side) }
            tensor.add(2, type)
            tensor.add(8, name)
            values.withUnsafeBytes { tensor.add(9, bytes: $0) }
        }
        return name
    }

    private static func write(_ value: Attribute, named name: String, to attribute: inout ProtobufWriter) {
        let typeField = 20
        attribute.add(1, name)
        switch value {
        case .number(let number):
            attribute.add(2, number)
            attribute.add(typeField, 1)
        case .integer(let number):
            attribute.add(3, number)
            attribute.add(typeField, 2)
        case .text(let text):
            attribute.add(4, text)
            attribute.add(typeField, 3)
        case .integers(let numbers):
            for number in numbers { attribute.add(8, number) }
            attribute.add(typeField, 7)
        }
    }

    /// Says that a value is a tensor of floats with this shape.
    private static func describe(_ value: Value, shape: [Int], to description: inout ProtobufWriter) {
        let sides = ProtobufWriter { sides in
            for side in shape { sides.add(1) { $0.add(1, side) } }
        }
        description.add(1, value)
        description.add(2) { type in
            type.add(1) { tensor in
                tensor.add(1, floatType)
                tensor.add(2, bytes: sides.bytes)
            }
        }
    }
}
