import Foundation
import PhotosCore
import PhotosWorkerProtocol

/// Writes a Swift file with this program's own path, for the build plugin. An unchanged file is left alone, so that
/// nothing is compiled again.
func recordPath(in output: String) throws {
    let path = try FileSystem().resolve("/proc/self/exe").description
    let source = Data("let builtWorkerPath = \(path.debugDescription)\n".utf8)
    if FileManager.default.contents(atPath: output) != source { try source.write(to: URL(fileURLWithPath: output)) }
}

switch Array(CommandLine.arguments.dropFirst()) {
case ["serve"]:
    try? Server.run()
case ["infer"]:
    try? InferenceServer.run()
case let arguments where arguments.count > 2 && arguments[0] == "run-sandboxed":
    Sandbox.run(Array(arguments.dropFirst(2)), furtherInputs: UInt32(arguments[1]) ?? 0)
case let arguments where arguments.count == 2 && arguments[0] == "check-sandbox":
    Sandbox.check(file: arguments[1])
case let arguments where arguments.count == 2 && arguments[0] == "record-path":
    try recordPath(in: arguments[1])
default:
    print("photokit-worker (protocol \(workerProtocolVersion)) decodes pictures for programs that use OpenPhotoKit.")
    print("They start it themselves.")
}
