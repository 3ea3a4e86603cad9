import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

@Suite struct VideoTests {
    let files: CameraFiles

    init() throws { files = try CameraFiles() }

    @Test(
        .bug("https://github.com/immich-app/immich/issues/9252"),
        arguments: [(0, Orientation.up), (90, .right), (180, .down), (270, .left)])
    func thePosterStandsUpright(degrees: Int, orientation: Orientation) throws {
        let source = try ImageSource.at(Quadrants.writeVideo("a.mov", in: files.scratch, degrees: degrees))
        #expect(try source.pixels(.fit(box(100, 100))).quadrants == orientation.quadrants)
        let probe = try WorkerPool.shared.probe(source)
        #expect(probe.size == orientation.upright(box(320, 240)))
        #expect(probe.tracks.map(\.codec) == ["h264", "aac"])
        #expect(abs(try #require(probe.duration) - 1) < 0.1)
    }

    @Test(arguments: [
        ("null", 0.0), ("fade=in:st=0:d=0.5", 1), ("fade=in:st=0:d=0.5:c=white", 1), ("fade=in:st=0:d=4", 4),
        ("fade=in:st=2.5:d=0.5,drawbox=w=8:h=8:c=white:t=fill", 4), ("drawbox=c=black:t=fill", 0),
    ])
    func thePosterIsTheFirstFrameUnlessALaterOneShowsMore(filter: String, time: Double) throws {
        let source = try ImageSource.at(
            files.encode("a.mp4", from: "testsrc=s=64x48:r=10:d=10,\(filter)", ["-pix_fmt", "yuv420p"]))
        #expect(try source.render().time == time)
        #expect(try source.render(RenderRequest(time: 0)).time == 0)
    }

    @Test(arguments: ["mp4", "mts", "webm", "avi"]) func findsTheFrameOnShow(suffix: String) throws {
        // Frame N has the grey level 8N.
        let counting = "color=s=64x48:r=10:d=3,format=gray,geq=lum=8*N"
        let source = try ImageSource.at(
            files.encode("a.\(suffix)", from: counting, ["-g", "12", "-pix_fmt", "yuv420p"]))
        for (time, number) in [(-1, 0), (0.05, 0), (1.1, 11), (1.25, 12), (2.35, 23), (1e30, 29)] {
            let result = try source.render(RenderRequest(time: time))
            #expect(abs(try #require(result.time) - Double(number) / 10) < 0.001)
            #expect(abs(Int(try #require(result.pixels).middle.y) - 8 * number) <= 3)
        }
        #expect(failure { try source.pixels(time: .nan) } == .invalidRequest)
    }

    @Test func widePixelsBecomeSquare() throws {
        let source = try ImageSource.at(files.movie("a.mts", ["-vf", "setsar=2", "-c:v", "libx264"]))
        #expect(try source.pixels().size == box(128, 48))
        #expect(try WorkerPool.shared.probe(source).size == box(128, 48))
    }

    @Test func theCleanApertureIsHonoured() throws {
        var movie = try Data(contentsOf: Quadrants.writeVideo("a.mp4", in: files.scratch, options: ["-an"]))
        let start = try #require(movie.range(of: Data("pasp".utf8), options: .backwards)).lowerBound - 4
        let clap = HEICBuilder.crop(to: box(100, 200), offCentreBy: 100, 0)
        movie.insert(contentsOf: clap, at: start)
        for parent in ["moov", "trak", "mdia", "minf", "stbl", "stsd", "avc1"] {
            let end = try #require(movie.range(of: Data(parent.utf8), options: .backwards, in: 0..<start)).lowerBound
            movie[end - 4..<end] = Data(
                [UInt8].big(movie[end - 4..<end].reduce(0) { $0 << 8 | Int($1) } + clap.count, 4))
        }
        let picture = try ImageSource.bytes(movie).pixels()
        #expect(picture.size == box(100, 200))
        #expect(picture.quadrants == "GGYY")
    }

    @Test func anInterlacedFrameShowsOneField() throws {
        let combed = "color=s=64x64:d=0.2,format=gray,geq=lum='if(mod(Y,2),40,200)',setfield=tff"
        let url = try files.encode(
            "a.mts", from: combed, ["-pix_fmt", "yuv420p", "-c:v", "libx264", "-flags", "+ildct+ilme"])
        let picture = try ImageSource.at(url).pixels()
        #expect(picture.size == box(64, 64))
        #expect(picture[30, 30].isNear([200, 200, 200, 255]) && picture[30, 31].isNear([200, 200, 200, 255]))
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/14789"))
    func hdrVideoKeepsItsHues() throws {
        // sRGB's (200, 80, 40) in BT.2020 and HLG, with white at 203 nits.
        let movie = try ImageSource.at(files.hdrMovie("a.mov", levels: "9D5831", curve: "arib-std-b67"))
        #expect(try movie.pixels().middle.isNear([200, 80, 40, 255], by: 5))
        #expect(try WorkerPool.shared.probe(movie).tracks.first?.isHDR == true)
    }

    @Test func soundHasALengthAndNoPicture() throws {
        let source = try ImageSource.at(
            files.encode("a.m4a", from: "sine=d=2", ["-metadata", "creation_time=2020-01-02T03:04:05Z"]))
        let probe = try WorkerPool.shared.probe(source)
        #expect(probe.hasAudio && !probe.hasVideo)
        #expect(abs(try #require(probe.duration) - 2) < 0.1)
        #expect(probe.creationTime == Date(timeIntervalSince1970: 1_577_934_245) && !probe.creationTimeIsLocal)
        #expect(failure { try source.pixels() } == .undecodable)
    }

    @Test func aPlaylistCannotNameOtherFiles() throws {
        let movie = try files.movie("a.mts")
        let playlist = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n\(movie.path)\n#EXT-X-ENDLIST\n"
        for text in [playlist, "ffconcat version 1.0\nfile '\(movie.path)'\n"] {
            #expect(failure { try ImageSource.bytes(Data(text.utf8)).pixels() } == .undecodable)
        }
    }
}
