import Foundation
import PhotosCore
import PhotosTestSupport

extension World {
    /// Workers inherit `TMPDIR`, so it marks all the processes of one test.
    var environment: [String: String] { ["PHOTOKIT_LIBRARY": root.description, "TMPDIR": scratch.path.description] }

    static func program(_ name: String) throws -> String {
        try (FileSystem().resolve("/proc/self/exe").parent / name).description
    }

    func run(_ name: String, _ arguments: [String]) throws -> Tool.Outcome {
        try Tool.attempt(Self.program(name), arguments, environment: environment)
    }

    /// Signals the command alone, and not its workers.
    func photokit(_ arguments: [String], signal: String, after seconds: Double) throws -> Tool.Outcome {
        let options = ["--foreground", "--preserve-status", "--signal", signal, String(format: "%.4f", seconds)]
        return try Tool.attempt("timeout", options + [Self.program("photokit")] + arguments, environment: environment)
    }

    /// The ids of this test's processes whose program has `name` in it.
    func processes(named name: String) -> [pid_t] {
        let mark = Data("TMPDIR=\(scratch.path)\0".utf8)
        return ((try? FileSystem().names(in: "/proc")) ?? []).compactMap { pid_t($0.description) }.filter { id in
            (try? FileSystem().resolve(FilePath("/proc/\(id)/exe")))?.name.contains(name) == true
                && (try? FileHandle(forReadingAtPath: "/proc/\(id)/environ")?.readToEnd())?.range(of: mark) != nil
        }
    }
}

/// Runs on a thread of its own, since the task pool is small.
final class Background<Value: Sendable>: Sendable {
    private let result = Locked<Result<Value, any Error>?>(nil)

    init(_ work: @escaping @Sendable () throws -> Value) {
        Thread.detachNewThread {
            let outcome = Result(catching: work)
            self.result.withLock { $0 = outcome }
        }
    }

    var isDone: Bool { result.current != nil }

    func wait() throws -> Value {
        while !isDone { Thread.sleep(forTimeInterval: 0.02) }
        return try result.current!.get()
    }
}
