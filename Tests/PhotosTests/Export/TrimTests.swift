import Photos
import PhotosTestSupport
import Testing

/// Each frame of these movies shows its own number, so a test can tell which frames an export has.
@Suite(.timeLimit(.minutes(5))) struct TrimTests {
    static let presets = [AVAssetExportPresetPassthrough, AVAssetExportPresetHighestQuality]
    static let withBFrames = ["-c:v", "libx264", "-g", "20", "-x264-params", "bframes=3:b-adapt=0:scenecut=0"]
    /// Like an iPhone's: open groups of pictures, and 600 units to the second.
    static let hevc = [
        "-c:v", "libx265", "-x265-params", "log-level=error:keyint=20:open-gop=1:bframes=3:b-adapt=0:scenecut=0",
        "-video_track_timescale", "600",
    ]

    let files: CameraFiles

    init() throws { files = try CameraFiles() }

    /// Three seconds at 30 frames a second, less the frames that `selection` leaves out. The halves of a frame are as
    /// bright as the two hexadecimal digits of its number.
    func movie(_ name: String, _ codec: [String], selection: String = "1") throws -> URL {
        let digits = "geq=lum='16+12*if(lt(X,32),mod(N,16),floor(N/16))':cb=128:cr=128"
        return try files.encode(
            name, from: "color=s=64x48:r=30:d=3,\(digits),select='\(selection)'",
            ["-f", "lavfi", "-i", "sine=d=3", Tool.fpsModeOption, "vfr", "-pix_fmt", "yuv420p", "-c:a", "aac"] + codec)
    }

    func numbers(in url: URL) throws -> [Int] {
        let reading = ["-vf", "scale=8:2:flags=area,format=yuv420p,extractplanes=y", Tool.fpsModeOption, "passthrough"]
        let words = ["-v", "error", "-i", url.path] + reading + ["-enc_time_base", "1:90000", "-f", "rawvideo", "-"]
        let digits = try Tool.run("ffmpeg", words).output.map { Int(((Double($0) - 16) / 12).rounded()) }
        return stride(from: 0, to: digits.count, by: 16).map { digits[$0 + 1] + 16 * digits[$0 + 6] }
    }

    func trim(_ source: URL, _ preset: String, from start: Double, to end: Double = .infinity) async throws -> URL {
        let session = try #require(AVAssetExportSession(asset: AVURLAsset(url: source), presetName: preset))
        func time(_ seconds: Double) -> CMTime {
            seconds.isFinite ? CMTime(seconds: seconds, preferredTimescale: 90_000) : .positiveInfinity
        }
        session.timeRange = CMTimeRange(start: time(start), end: time(end))
        session.shouldOptimizeForNetworkUse = start == 0
        let url = files.url("\(UUID().uuidString).mov")
        try await session.export(to: url, as: .mov)
        return url
    }

    @Test(arguments: presets, [withBFrames, hevc])
    func exactlyTheFramesInTheRangeAreKept(preset: String, codec: [String]) async throws {
        let source = try movie("a.mov", codec)
        // The ends fall on each place in a run of B-frames, and on both sides of a key frame.
        for frames in [0..<1, 18..<41, 19..<42, 20..<43, 21..<40, 59..<60] {
            let result = try await trim(
                source, preset, from: Double(frames.lowerBound) / 30, to: Double(frames.upperBound) / 30)
            #expect(try numbers(in: result) == Array(frames))
            let asset = AVURLAsset(url: result)
            for duration in [asset.duration] + asset.tracks.map(\.timeRange.duration) {
                #expect(abs(duration.seconds - Double(frames.count) / 30) < 0.002, "\(frames)")
            }
        }
        #expect(try await numbers(in: trim(source, preset, from: 2.5)) == Array(75..<90))
    }

    @Test(arguments: presets)
    func aFrameThatShowsForPartOfTheRangeIsKept(preset: String) async throws {
        let source = try movie("a.mov", Self.hevc)
        let result = try await trim(source, preset, from: 0.72, to: 1.01)
        #expect(try numbers(in: result) == Array(21...30))
        #expect(try abs(AVURLAsset(url: result).frameTimes()[1] - (22.0 / 30 - 0.72)) < 0.0002)
        // These are the starts of frames 10 and 20, as a person would type them.
        #expect(try await numbers(in: trim(source, preset, from: 0.333, to: 0.667)) == Array(10..<20))
    }

    @Test(arguments: presets)
    func framesOfUnevenLengthKeepTheirTimes(preset: String) async throws {
        let source = try movie("a.mov", Self.withBFrames, selection: "lt(n,10)+between(n,40,44)+eq(n,50)+gte(n,80)")
        let result = try await trim(source, preset, from: 1, to: 2)
        #expect(try numbers(in: result) == [9, 40, 41, 42, 43, 44, 50])
        let times = try AVURLAsset(url: result).frameTimes().map { Int(($0 * 30).rounded()) }
        #expect(times == [0, 10, 11, 12, 13, 14, 20])
        #expect(abs(AVURLAsset(url: result).duration.seconds - 1) < 0.002)
    }

    @Test(arguments: presets)
    func hiddenFramesStayHiddenInAnotherExport(preset: String) async throws {
        let once = try await trim(movie("a.mov", Self.withBFrames), Self.presets[0], from: 25.0 / 30, to: 50.0 / 30)
        #expect(try await numbers(in: trim(once, preset, from: 0)) == Array(25..<50))
        #expect(try await numbers(in: trim(once, preset, from: 0.1)) == Array(28..<50))
    }

    @Test(arguments: presets, ["a.ts", "a.mkv", "a.avi"])
    func otherContainersAreCutAtTheListedTimes(preset: String, name: String) async throws {
        let source = try movie(name, name == "a.avi" ? ["-c:v", "mpeg4", "-q:v", "2"] : Self.withBFrames)
        let times = try AVURLAsset(url: source).frameTimes()
        try #require(times.count == 90)
        #expect(try await numbers(in: trim(source, preset, from: times[33], to: times[62])) == Array(33..<62))
    }
}
