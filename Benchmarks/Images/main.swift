// Times warm grid thumbnails for scripts/benchmark.
//
//     thumbnail-benchmark ROUNDS LIBRARY    median wall and CPU seconds for all of them: the manager, then libjpeg
import Photos
import PhotosCore
import PhotosEngine
import PhotosImaging

func seconds(_ clock: clockid_t) -> Double {
    var time = timespec()
    clock_gettime(clock, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
}

/// A new manager has nothing in memory, so each request reads its thumbnail from the cache and decodes it.
func requestAll(_ assets: [PHAsset]) -> Int {
    let manager = PHImageManager()
    let options = PHImageRequestOptions()
    options.isSynchronous = true
    var pixels = 0
    for asset in assets {
        let cell = CGSize(width: 200, height: 200)
        manager.requestImage(for: asset, targetSize: cell, contentMode: .aspectFill, options: options) { image, _ in
            pixels += image?.cgImage.map { $0.width * $0.height } ?? 0
        }
    }
    return pixels
}

func decodeAll(_ jpegs: [Data]) throws -> Int {
    try jpegs.map { try PixelBuffer(jpeg: $0).size }.reduce(0) { $0 + $1.width * $1.height }
}

func race(rounds: Int, in library: PHPhotoLibrary) throws {
    let result = PHAsset.fetchAssets(with: nil)
    let engine = try library.engine()
    let assets = (0..<result.count).map(result.object)
    let hashes = try engine.read { reader in
        try assets.compactMap { try reader.resources(of: $0.record.id).first?.blob?.hash }
    }
    let jpegs = try hashes.compactMap { try engine.renditions().thumbnails.record(of: $0)?.jpeg }
    let expected = try decodeAll(jpegs)
    let contenders = [{ requestAll(assets) }, { try decodeAll(jpegs) }]
    // The first round fills the page cache.
    let times = try (0...rounds).map { _ in
        try contenders.map { work in
            let start = (wall: seconds(CLOCK_MONOTONIC), cpu: seconds(CLOCK_PROCESS_CPUTIME_ID))
            guard try work() == expected, expected > 0 else { throw PhotoError(.internalError, "the images are wrong") }
            return (wall: seconds(CLOCK_MONOTONIC) - start.wall, cpu: seconds(CLOCK_PROCESS_CPUTIME_ID) - start.cpu)
        }
    }.dropFirst()
    for index in contenders.indices {
        print(times.map { $0[index].wall }.sorted()[rounds / 2], times.map { $0[index].cpu }.sorted()[rounds / 2])
    }
}

do {
    let words = CommandLine.arguments
    guard words.count == 3, let rounds = Int(words[1]), rounds > 0 else {
        throw PhotoError(.internalError, "run this through scripts/benchmark")
    }
    let library = try PHPhotoLibrary(url: URL(fileURLWithPath: words[2]))
    try library.use { try race(rounds: rounds, in: library) }
} catch {
    FileHandle.standardError.write(Data("thumbnail-benchmark: \(error)\n".utf8))
    exit(1)
}
