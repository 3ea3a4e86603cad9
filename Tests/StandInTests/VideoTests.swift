import PhotosAVFoundation
import PhotosTestSupport
import Testing

@Suite struct VideoTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    @Test func anAssetLoadsItsTracks() async throws {
        let url = try Quadrants.writeVideo("a.mov", in: scratch, degrees: 90)
        let asset = AVAsset(url: url)
        #expect((asset as? AVURLAsset)?.url == url)
        let (duration, tracks) = try await asset.load(.duration, .tracks)
        #expect(abs(CMTimeGetSeconds(duration) - 1) < 0.05)
        #expect(tracks.map(\.mediaType) == [.video, .audio])
        let video = try #require(await asset.loadTracks(withMediaType: .video).first)
        #expect(try await video.load(.naturalSize) == CGSize(width: 320, height: 240))
        #expect(video.preferredTransform == CGAffineTransform(0, 1, -1, 0, 240, 0))
        #expect(video.nominalFrameRate == 10)
        #expect(AVPlayerItem(asset: asset).presentationSize == CGSize(width: 240, height: 320))
    }

    @Test func aGeneratorGivesTheFrameOnShow() async throws {
        let asset = AVURLAsset(url: try Quadrants.writeVideo("a.mp4", in: scratch, degrees: 90))
        let generator = AVAssetImageGenerator(asset: asset)
        generator.maximumSize = CGSize(width: 120, height: 0)
        let stored = try generator.copyCGImage(at: .zero, actualTime: nil)
        #expect((stored.sides, stored.quadrants) == ([120, 90], Quadrants.upright))
        generator.appliesPreferredTrackTransform = true
        let (image, time) = try await generator.image(at: CMTime(seconds: 0.55, preferredTimescale: 600))
        #expect((image.sides, image.quadrants) == ([120, 160], "BRYG"))
        #expect(time == CMTime(value: 1, timescale: 2))
        #expect(throws: AVError.self) { try generator.copyCGImage(at: .invalid, actualTime: nil) }
    }

    @Test(arguments: ["text.mov", "absent.mov"]) func aBadFileThrowsWithItsName(name: String) async throws {
        try scratch.write("text.mov", "not a movie".utf8)
        let asset = AVURLAsset(url: scratch.url(name))
        let error = await #expect(throws: AVError.self) { try await asset.load(.duration) }
        #expect(error?.localizedDescription.contains(name) == true)
        #expect(asset.tracks.isEmpty && !asset.isPlayable)
    }
}
