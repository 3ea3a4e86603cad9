import Foundation
import PhotosCore

/// Numbers in a grid of any dimensions, with the last one varying fastest.
package struct Tensor: Sendable {
    package let shape: [Int]
    package var values: [Float]

    package init(shape: [Int], values: [Float]) {
        self.shape = shape
        self.values = values
    }
}

/// A worker process that runs some neural networks through ONNX Runtime. It belongs to one thread at a time.
///
/// The process starts with the first run, ends with the last reference to this object, and is replaced if it dies.
package final class InferenceWorker {
    package static let runtimeVariable = "PHOTOKIT_ONNXRUNTIME"
    /// Work that runs behind everything else can get very little of a busy machine.
    private static let deadlineSeconds = 600.0
    /// Networks of this size gain little from more threads.
    private static let mostThreads = 4

    private let networks: [File]
    private var process: WorkerProcess?
    /// Carries each input to the worker, and its outputs back.
    private let numbers: File

    /// - Parameter networks: ONNX files, each with one input.
    package init(networks: [File]) throws {
        self.networks = networks
        numbers = try MemoryFile.empty()
    }

    /// Runs a network, by its place in the list. After a crash it is tried once more, in a new process.
    package func run(_ network: Int, on input: Tensor) throws -> [Tensor] {
        do {
            return try attempt(network, on: input)
        } catch let error as ImagingError where error.kind == .crashed {
            return try attempt(network, on: input)
        }
    }

    private func attempt(_ network: Int, on input: Tensor) throws -> [Tensor] {
        let process = try readyProcess()
        try input.values.withUnsafeBytes { try numbers.write($0, at: 0) }
        let reply = try ask(process, .run(network: network, shape: input.shape), file: numbers) {
            "cannot run \(networks[network].path): \($0)"
        }
        guard case .outputs(let shapes) = reply else { throw ImagingError(.crashed, "the analysis worker is confused") }
        var offset = 0
        return try shapes.map { shape in
            var values = [Float](repeating: 0, count: shape.reduce(1, *))
            offset += try values.withUnsafeMutableBytes { try numbers.read(into: $0, at: offset) }
            return Tensor(shape: shape, values: values)
        }
    }

    /// Returns the running worker, or starts one and has it load the runtime and the networks.
    private func readyProcess() throws -> WorkerProcess {
        // An idle worker says nothing, so input means that it has died.
        if let process, !process.channel.hasInput { return process }
        let workers = WorkerLocation.candidates()
        let fresh = try WorkerProcess.start(workers, role: .inference)
        try ask(fresh, .start(runtimes: Self.runtimes(beside: workers)), file: nil) {
            """
            ONNX Runtime 1.21 or later cannot be loaded (\($0)). Run scripts/runtime in OpenPhotoKit's folder, \
            install your system's libonnxruntime, or set \(Self.runtimeVariable) to the library's path
            """
        }
        for file in networks {
            try ask(fresh, .load(threads: min(Channel.coreCount, Self.mostThreads)), file: file) {
                "cannot load \(file.path): \($0)"
            }
        }
        process = fresh
        return fresh
    }

    /// Sends a request and waits for its reply.
    ///
    /// - Parameter describe: Makes a message of the reason for which the worker has refused.
    @discardableResult
    private func ask(_ worker: WorkerProcess, _ request: InferenceRequest, file: File?, describe: (String) -> String)
        throws -> InferenceReply
    {
        let reply: InferenceReply
        do {
            try worker.channel.send(request, file: file)
            reply = try worker.channel.receive(InferenceReply.self, by: .now() + Self.deadlineSeconds).message
        } catch {
            process = nil
            let ending = worker.stop()
            let hasHung = error as? Channel.Failure == .timedOut
            throw ImagingError(.crashed, "the analysis worker \(hasHung ? "did not answer" : ending)")
        }
        if case .failed(let reason) = reply { throw ImagingError(.unavailable, describe(reason)) }
        return reply
    }

    /// Where to look for the runtime: beside the worker, where `scripts/runtime` puts it, and then in the system.
    private static func runtimes(beside workers: [FilePath]) -> [String] {
        if let chosen = ProcessInfo.processInfo.environment[runtimeVariable], !chosen.isEmpty { return [chosen] }
        let name = "libonnxruntime.so.1"
        let checkout = FilePath(#filePath).parent.parent.parent.parent
        let folders = workers.map(\.parent) + [checkout / ".build/runtime"]
        return folders.map { $0 / name }.filter(FileSystem().exists).map(\.description) + [name, name + ".21"]
    }
}
