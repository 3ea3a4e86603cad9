// Fuzzes one parser: fuzz PARSER FOLDER [libFuzzer's options]. It first puts sound samples in the folder.
// Without arguments it lists the parsers.
import CLibFuzzer
import Foundation

enum Chosen {
    static let parser = Parser.all.first { $0.name == CommandLine.arguments.dropFirst().first }
}

guard let parser = Chosen.parser, CommandLine.arguments.count > 2 else {
    print(Parser.all.map { $0.name }.joined(separator: "\n"))
    exit(CommandLine.arguments.count == 1 ? 0 : 2)
}
let folder = URL(fileURLWithPath: CommandLine.arguments[2])
if folder.hasDirectoryPath {
    for (number, sample) in try parser.samples().enumerated() {
        // A sample that is refused would leave the fuzzer stuck at the signature.
        do { try parser.read(sample) } catch { fatalError("sample \(number) of \(parser.name) is refused: \(error)") }
        try Data(sample).write(to: folder.appending(path: "sample-\(number)"))
    }
}

var count = CommandLine.argc - 1
var arguments: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>? = CommandLine.unsafeArgv + 1
exit(
    LLVMFuzzerRunDriver(&count, &arguments) { bytes, size in
        try? Chosen.parser?.read(Array(UnsafeBufferPointer(start: bytes, count: size)))
        return 0
    })
