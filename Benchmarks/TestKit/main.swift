// What the test kit costs in a debug build, which is how tests run: swift run testing-benchmark
import PhotosTesting

func milliseconds(_ work: () throws -> Void) rethrows -> Double {
    let start = Date()
    try work()
    return -start.timeIntervalSinceNow * 1000
}

func report(_ title: String, _ work: () throws -> Void) rethrows {
    let times = try (0..<21).map { _ in try milliseconds(work) }.sorted()
    print(String(format: "%@: %.1f ms, the median of %ld", title, times[times.count / 2], times.count))
}

try report("An empty library, made and removed") { _ = try TestLibrary() }

let photos = try TestLibrary()
try report("A photo") { try photos.add() }
try report("A video") { try photos.add(.video) }

let crowd = try TestLibrary()
let count = 100_000
let time = try milliseconds { try crowd.addPhotos(count: count) }
precondition(crowd.use { PHAsset.fetchAssets(with: nil).count } == count)
print(String(format: "%ld photos at once: %.1f s", count, time / 1000))
