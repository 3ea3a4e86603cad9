/// What a host asks of a worker that runs neural networks. The worker answers each request before it takes the next.
package enum InferenceRequest: Sendable, Codable {
    /// Loads the first of these builds of ONNX Runtime that works. It must come first.
    case start(runtimes: [String])
    /// Comes with the descriptor of an ONNX file. The networks are numbered from 0, in the order of their loading.
    case load(threads: Int)
    /// Comes with a memory file that holds the input's numbers. The worker writes the outputs over them.
    case run(network: Int, shape: [Int])
}

package enum InferenceReply: Sendable, Codable {
    case ready
    /// The shapes of the outputs, whose numbers stand one after another in the memory file.
    case outputs(shapes: [[Int]])
    case failed(String)
}
