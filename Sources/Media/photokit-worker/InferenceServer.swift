internal import CPhotosCodecs
internal import CPhotosInference
import Foundation
import PhotosCore
import PhotosWorkerProtocol

/// The worker's second role: it runs neural networks until the host closes the socket.
///
/// It knows nothing of what they are for. Numbers come in and numbers go out, so the process that loads ONNX Runtime
/// never gets a photo's file, a library's path or a network.
struct InferenceServer {
    private struct Failure: Error, CustomStringConvertible {
        let description: String
    }

    /// The outputs of one run, in the form in which they go back.
    private struct Outputs {
        var shapes: [[Int]] = []
        var bytes = Data()
    }

    private var networks: [OpaquePointer] = []

    static func run() throws {
        photos_confine_worker()
        // The layers of the text detector are large and of ever new sizes, so freed ones would leave unused holes.
        photos_map_large_blocks()
        let channel = Channel(File(adopting: STDIN_FILENO, path: "the host"))
        try channel.send(WorkerMessage.hello(version: workerProtocolVersion))
        var server = InferenceServer()
        while let frame = try? channel.receive(InferenceRequest.self) {
            do {
                try channel.send(server.answer(frame.message, file: frame.file))
            } catch {
                try channel.send(InferenceReply.failed("\(error)"))
            }
        }
    }

    private mutating func answer(_ request: InferenceRequest, file: File?) throws -> InferenceReply {
        switch (request, file) {
        case (.start(let runtimes), _):
            try Self.check(Sandbox.restrict(loading: runtimes), prefix: "the worker cannot enter its sandbox: ")
            try Self.loadFirst(of: runtimes)
            return .ready
        case (.load(let threads), let file?):
            networks.append(try Self.loadNetwork(from: file, threads: threads))
            // The runtime has made and dropped several copies of the weights.
            photos_release_memory()
            return .ready
        case (.run(let network, let shape), let file?) where networks.indices.contains(network):
            let outputs = try Self.run(networks[network], onNumbersIn: file, shape: shape)
            try file.write(outputs.bytes, at: 0)
            return .outputs(shapes: outputs.shapes)
        default:
            throw Failure(description: "the request lacks its file or its network")
        }
    }

    private static func loadFirst(of runtimes: [String]) throws {
        var reasons: [String] = []
        for runtime in runtimes {
            guard let reason = photos_load_runtime(runtime) else { return }
            reasons.append(String(cString: reason))
        }
        throw Failure(description: reasons.joined(separator: "; "))
    }

    private static func loadNetwork(from file: File, threads: Int) throws -> OpaquePointer {
        var network: OpaquePointer?
        try file.readAll().withUnsafeBytes { bytes in
            guard let start = bytes.baseAddress else { return }
            try check(photos_load_network(start, bytes.count, Int32(threads), &network))
        }
        guard let network else { throw Failure(description: "it is empty") }
        return network
    }

    private static func run(_ network: OpaquePointer, onNumbersIn file: File, shape: [Int]) throws -> Outputs {
        let input = try file.read(count: shape.reduce(MemoryLayout<Float>.size, *), at: 0)
        var outputs = Outputs()
        let receive: photos_output_receiver = { context, sides, dimensions, values in
            let outputs = context.assumingMemoryBound(to: Outputs.self)
            let shape = UnsafeBufferPointer(start: sides, count: dimensions).map(Int.init)
            outputs.pointee.shapes.append(shape)
            outputs.pointee.bytes.append(UnsafeBufferPointer(start: values, count: shape.reduce(1, *)))
        }
        try withUnsafeMutablePointer(to: &outputs) { outputs in
            try check(
                photos_run_network(network, input, input.count, shape.map(Int64.init), shape.count, receive, outputs))
        }
        return outputs
    }

    /// Throws the message that a call of the runtime has returned, if there is one.
    private static func check(_ message: UnsafePointer<CChar>?, prefix: String = "") throws {
        if let message { throw Failure(description: prefix + String(cString: message)) }
    }
}
