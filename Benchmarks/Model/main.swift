// Times the model for scripts/benchmark.
//
//     model-benchmark generate LIBRARY COUNT
//     model-benchmark race ROUNDS TRIAL LIBRARY TRIAL LIBRARY…    median wall and CPU seconds, a line each
//     model-benchmark walk LIBRARY                                the count, and the peak memory in bytes
//     model-benchmark prepare LIBRARY                             creates the empty databases of the analysis
//     model-benchmark best LIBRARY                                the peak memory, and the rows that `rank` finds
import Photos
import PhotosCore

func seconds(_ clock: clockid_t) -> Double {
    var time = timespec()
    clock_gettime(clock, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
}

/// The contenders take turns. The first run of each is left out, since it fills caches.
func race(rounds: Int, _ words: [String]) throws {
    let contenders = try stride(from: 0, to: words.count - 1, by: 2).map { index in
        let trials = try Trials(url: URL(fileURLWithPath: words[index + 1]))
        return (library: trials.library, prepare: try trials.trial(named: words[index]))
    }
    let times = try (0...rounds).map { _ in
        try contenders.map { contender in
            try contender.library.use {
                let work = try contender.prepare()
                let start = (wall: seconds(CLOCK_MONOTONIC), cpu: seconds(CLOCK_PROCESS_CPUTIME_ID))
                try work()
                return (wall: seconds(CLOCK_MONOTONIC) - start.wall, cpu: seconds(CLOCK_PROCESS_CPUTIME_ID) - start.cpu)
            }
        }
    }.dropFirst()
    for index in contenders.indices {
        print(times.map { $0[index].wall }.sorted()[rounds / 2], times.map { $0[index].cpu }.sorted()[rounds / 2])
    }
}

/// Holds a result of the whole library, and reads every asset in it.
func walk(_ path: String) throws {
    let trials = try Trials(url: URL(fileURLWithPath: path))
    let result = trials.library.use(trials.newestFirst)
    var previous = Date.distantFuture
    for index in 0..<result.count {
        let date = result[index].creationDate ?? .distantPast
        try require(date <= previous, "the order is wrong")
        previous = date
    }
    print(result.count, peakBytes())
}

func peakBytes() -> Int {
    // The peak that `getrusage` gives starts from that of the parent process.
    let status = (try? String(contentsOfFile: "/proc/self/status", encoding: .utf8)) ?? ""
    let line = status.split(separator: "\n").first { $0.hasPrefix("VmHWM:") } ?? ""
    guard let kilobytes = Int(line.filter(\.isNumber)) else { fatalError("the peak of memory is unknown") }
    return kilobytes * 1024
}

let words = Array(CommandLine.arguments.dropFirst())
do {
    switch (words.first, words.count) {
    case ("generate", 3): try LibraryGenerator.generate(count: Int(words[2]) ?? 0, at: FilePath(words[1]))
    case ("race", 4...): try race(rounds: Int(words[1]) ?? 1, Array(words.dropFirst(2)))
    case ("walk", 2): try walk(words[1])
    case ("prepare", 2): try AnalysisTrials(root: FilePath(words[1])).createDatabases()
    case ("best", 2):
        let rows = try AnalysisTrials(root: FilePath(words[1])).bestRows()
        print(([peakBytes()] + rows).map(String.init).joined(separator: " "))
    default: throw PhotoError(.internalError, "run this through scripts/benchmark")
    }
} catch {
    FileHandle.standardError.write(Data("model-benchmark: \(error)\n".utf8))
    exit(1)
}
