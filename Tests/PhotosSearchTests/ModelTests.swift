import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

@testable import PhotosModels

@Suite struct ModelTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    @Test func aGraphOfOursRunsInTheWorker() throws {
        let graph = ONNXGraph()
        let product = graph.apply("MatMul", graph.input, graph.constant([1, 2, 3, 4, 5, 6] as [Float], shape: [2, 3]))
        let file = try FileSystem().create(scratch.path / "network.onnx")
        try graph.write(to: file, inputShape: [1, 2], output: graph.apply("Relu", product), outputShape: [1, 3])
        let worker = try InferenceWorker(networks: [file])
        let output = try worker.run(0, on: Tensor(shape: [1, 2], values: [3, -1]))
        #expect(output.map(\.shape) == [[1, 3]] && output[0].values == [0, 1, 3])
        #expect(throws: ImagingError.self) { try worker.run(0, on: Tensor(shape: [1, 1], values: [3])) }
        #expect(try worker.run(0, on: Tensor(shape: [1, 2], values: [1, 0]))[0].values == [1, 2, 3])
    }

    @Test func aFileThatIsNoNetworkIsNamed() throws {
        let file = try FileSystem().open(FilePath(scratch.write("junk.onnx", Array("not a network".utf8))))
        let error = #expect(throws: ImagingError.self) {
            try InferenceWorker(networks: [file]).run(0, on: Tensor(shape: [1], values: [0]))
        }
        #expect(error?.description.hasPrefix("cannot load \(file.path)") == true)
    }

    @Test func aWrongSourceIsNamedAndNothingIsInstalled() throws {
        for source in ModelKind.faces.sources { try scratch.write("in/\(source.name)", Data(count: source.byteCount)) }
        let models = ModelFolder(root: scratch.path / "models")
        let error = #expect(throws: PhotoError.self) {
            try ModelInstaller(models).install(.faces, from: scratch.path / "in")
        }
        #expect(
            error?.description.contains("face_detection_yunet_2023mar.onnx is damaged, or is another model") == true)
        #expect(!models.isInstalled(.faces))
    }

    @Test func theBestPairIsJoinedFirstAndAStrangeLetterGoesByItsBytes() {
        let pieces: [(String, Float, Int)] =
            [("<pad>", 0, 3), ("<eos>", 0, 3)] + (0..<256).map { ("<\($0)>", 0, 6) }
            + [("a", -9, 1), ("b", -9, 1), ("c", -9, 1), ("▁", -9, 1), ("ab", -2, 1), ("bc", -1, 1)]
        let vocabulary = ProtobufWriter { model in
            for (spelling, score, type) in pieces {
                model.add(1) {
                    $0.add(1, spelling)
                    $0.add(2, score)
                    $0.add(3, type)
                }
            }
        }
        let tokenizer = Tokenizer(vocabulary: vocabulary.bytes)
        #expect(tokenizer.tokens(of: " ABC  e\u{301}").prefix(7) == [258, 263, 261, 2 + 0xC3, 2 + 0xA9, 1, 0])
        #expect(tokenizer.tokens(of: String(repeating: "c", count: 5000)).suffix(2) == [260, 1])
    }

    @Test func aSlantedMarkGivesASlantedBox() throws {
        let size = PixelSize(width: 100, height: 100)
        let marks = (0..<10_000).map { (index: Int) -> Float in
            let (row, column) = index.quotientAndRemainder(dividingBy: 100)
            return abs(column - row) < 4 && (20..<80).contains(column) ? 1 : 0
        }
        let boxes = TextBox.all(in: marks, size: size)
        #expect(boxes.count == 1)
        #expect((try #require(boxes.first).direction - Point(0.707, 0.707)).length < 0.02)
    }
}

/// Downloads from a server on loopback, which cuts every answer short.
@Suite final class ModelDownloadTests {
    let scratch: Scratch
    let server = Process()
    let port: String
    let content = Data((0..<300_000).map { UInt8(truncatingIfNeeded: $0 * $0 >> 3) })

    private static let script = """
        import http.server, pathlib, sys
        class Cutting(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                whole = pathlib.Path(sys.argv[1], self.path.split("/")[-1]).read_bytes()
                start = int(self.headers.get("Range", "bytes=0-")[6:-1])
                with open(sys.argv[1] + "/starts", "a") as log: print(start, file=log)
                self.send_response(206 if start else 200)
                self.send_header("Content-Range", f"bytes {start}-{len(whole) - 1}/{len(whole)}")
                self.send_header("Content-Length", len(whole) - start)
                self.end_headers()
                self.wfile.write(whole[start:start + 120_000])
        server = http.server.HTTPServer(("127.0.0.1", 0), Cutting)
        print(server.server_port, flush=True)
        server.serve_forever()
        """

    init() throws {
        scratch = try Scratch()
        try scratch.write("hub/weights", content)
        try FileSystem().makeFolder(scratch.path / "downloads")
        let output = Pipe()
        server.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        server.arguments = ["python3", "-c", Self.script, scratch.url("hub").path]
        server.standardOutput = output
        server.standardError = FileHandle.nullDevice
        try server.run()
        port = String(decoding: output.fileHandleForReading.availableData, as: UTF8.self).filter(\.isNumber)
    }

    deinit { kill(server.processIdentifier, SIGKILL) }

    private func download(isCompressed: Bool = false) throws -> ModelDownload {
        let source = ModelSource(
            name: "weights", folder: "http://127.0.0.1:\(port)", byteCount: content.count,
            sha256: try SHA256.hash(content).description, isCompressed: isCompressed)
        return ModelDownload(source: source, folder: scratch.path / "downloads")
    }

    @Test func aStoppedOrCutDownloadGoesOnFromWhereItWas() throws {
        #expect(throws: CancellationError.self) { try download().run { _ in throw CancellationError() } }
        #expect(try download().run { _ in }.readAll() == content)
        #expect(try String(contentsOf: scratch.url("hub/starts"), encoding: .utf8) == "0\n120000\n240000\n")
    }

    @Test func aCompressedFileIsUnpacked() throws {
        try Tool.run("bzip2", [scratch.url("hub/weights").path])
        #expect(try download(isCompressed: true).run { _ in }.readAll() == content)
    }

    @Test func wrongBytesAreRemoved() throws {
        try scratch.write("hub/weights", content.reversed())
        let error = #expect(throws: PhotoError.self) { try download().run { _ in } }
        #expect(error?.description.contains("is wrong, and was removed") == true)
        #expect(try FileSystem().names(in: scratch.path / "downloads").isEmpty)
    }
}
