import Foundation
import PhotosCore
import PhotosFormats
import PhotosTestSupport
import Testing

struct MovieTests {
    let files: CameraFiles

    init() throws { files = try CameraFiles() }

    @Test func applesKeysBeatTheHeader() throws {
        let keys = [
            "creationdate": "2023-10-05T19:30:00-0700", "location.ISO6709": "+37.3300-122.0100+010.000/",
            "content.identifier": "LIVE-1", "make": "Apple", "model": "iPhone", "author": "ReplayKitRecording",
        ]
        let found = try facts(files.movie("a.mov", keys: keys, ["-metadata", "creation_time=2024-01-01T00:00:00Z"]))
        #expect(found.dates.map(\.clock.description) == ["2023-10-05T19:30:00.000", "2024-01-01T00:00:00.000"])
        #expect(found.dates.map(\.zone) == [.offset(-7 * 3600), .utc])
        #expect(found.location == Coordinate(latitude: 37.33, longitude: -122.01, altitude: 10))
        #expect(found.contentIdentifier == "LIVE-1" && found.camera.model == "iPhone")
        #expect(found.duration == 1 && found.subtypes == .screenRecording)
    }

    @Test(arguments: [(90, Orientation.right), (180, .down), (270, .left)])
    func theMatrixTurnsTheSize(degrees: Int, expected: Orientation) throws {
        try files.movie("a.mov")
        let found = try facts(files.tag("a.mov", ["-Rotation=\(degrees)"]))
        #expect(found.orientation == expected && found.size == expected.upright(PixelSize(width: 64, height: 48)))
    }

    @Test func tracksAreDescribed() throws {
        try files.encode("a.mp4", from: "testsrc=s=64x48:r=10:d=1[out0];sine=d=1[out1]", ["-pix_fmt", "yuv420p"])
        let movie = try QuickTimeFile(ByteSource(files.bytes("a.mp4")))
        #expect(movie.tracks.map(\.mediaType) == [.video, .audio] && movie.tracks.map(\.codec) == ["avc1", "mp4a"])
        #expect(movie.videoTrack?.frameRate == 10 && movie.duration == 1)
    }

    @Test(arguments: [(120, nil, true), (120, "1", false), (60, nil, false)] as [(Int, String?, Bool)])
    func slowMotionNeedsSpeedAndIntent(rate: Int, intent: String?, isSlow: Bool) throws {
        let keys = ["full-frame-rate-playback-intent": intent].compactMapValues(\.self)
        #expect(
            try facts(files.movie("a.mov", seconds: 0.2, rate: rate, keys: keys)).subtypes.contains(.highFrameRate)
                == isSlow)
    }

    @Test(arguments: ["mov", "mp4"])
    func olderLocationBoxesRead(suffix: String) throws {
        let found = try facts(files.movie("a.\(suffix)", ["-metadata", "location=-33.5000+151.2500/"]))
        #expect(found.location == Coordinate(latitude: -33.5, longitude: 151.25))
    }

    @Test func iso6709MayCountMinutesAndSeconds() {
        #expect(Coordinate(iso6709: "+4030-07415/") == Coordinate(latitude: 40.5, longitude: -74.25))
        #expect(Coordinate(iso6709: "-403000.0+0741500.0/") == Coordinate(latitude: -40.5, longitude: 74.25))
        #expect(Coordinate(iso6709: "+00.0000+000.0000/") == nil)
    }

    @Test func aClockThatWasNeverSetGivesNoDate() throws {
        #expect(try facts(files.movie("a.mov", ["-metadata", "creation_time=1970-01-01T00:05:00Z"])).dates.isEmpty)
    }

    @Test func camerasKeepTheirLocalTimeInBoxesOfTheirOwn() throws {
        let header = box("mvhd", words(4, 0, 3_600_000_000, 0, 600, 600))
        let taken = "2018:01:28 17:00:00"
        let canon = box("CNTH", box("CNDA", jpeg(exifSegment(exif: [0x9003: .text(taken), 0x9011: .text("+01:00")]))))
        let nikon = box(
            "NCDT", box("NCTG", words(2, 0, 0x12, 2, 19), text(taken), words(2, 0, 0x19, 2, 6), text("+01:00")))
        for maker in [canon, nikon] {
            let date = try facts(box("moov", header, box("udta", maker))).dates.first
            #expect(date?.clock.description == "2018-01-28T17:00:00.000" && date?.zone == .offset(3600))
        }
    }

    @Test func sonysLocalTimeBeatsTheHeader() throws {
        try files.movie("a.mp4", ["-metadata", "creation_time=2025-03-29T12:14:32Z"])
        let description = box("xml ", words(4, 0), text("<M><CreationDate value=\"2025-03-29T20:14:32+08:00\"/></M>"))
        let found = try facts(files.bytes("a.mp4") + box("meta", words(4, 0), box("hdlr", words(4, 0, 0)), description))
        #expect(found.dates.map(\.zone) == [.offset(8 * 3600), .utc])
    }

    @Test(arguments: [(UInt8(0x44), StatedDate.Zone.offset(7200)), (0x27, .offset(-12600)), (0xFF, .unknown)])
    func avchdKeepsItsDateInTheStream(zoneByte: UInt8, zone: StatedDate.Zone) throws {
        let found = try facts(avchd(zone: zoneByte))
        #expect(found.dates.map(\.clock.description) == ["2019-04-24T00:00:01.000"] && found.dates.first?.zone == zone)
        #expect(found.camera.make == "Sony")
    }

    @Test func aviGivesItsDate() throws {
        func chunk(_ type: String, _ payload: [UInt8]) -> [UInt8] {
            text(type) + [UInt8].big(payload.count, 4).reversed() + payload
        }
        let list = chunk("LIST", text("hdrl") + chunk("IDIT", text("THU OCT 26 16:46:04 2006\n\0")))
        #expect(
            try facts(chunk("RIFF", text("AVI ") + list)).dates.map(\.clock.description) == ["2006-10-26T16:46:04.000"])
    }

    @Test(arguments: ["webm", "wmv"])
    func otherContainersGiveTheirInstant(suffix: String) throws {
        let found = try facts(
            files.movie("a.\(suffix)", seconds: 0.2, ["-metadata", "creation_time=2021-02-03T04:05:06Z"]))
        #expect(found.dates.map(\.clock.description) == ["2021-02-03T04:05:06.000"] && found.dates.first?.zone == .utc)
    }

    @Test func aShortMovieIsFlaggedOrRefused() throws {
        try files.movie("index-first.mp4", ["-movflags", "faststart"])
        try files.movie("index-last.mp4")
        #expect(try facts(Array(files.bytes("index-first.mp4").dropLast(100))).isTruncated)
        #expect(throws: FormatError.self) { try facts(Array(files.bytes("index-last.mp4").prefix(1000))) }
    }

    @Test func aHundredGigabyteMovieTakesAFewReads() throws {
        try files.movie("a.mov")
        let small = try files.bytes("a.mov")
        let gap = 100 << 30
        let index = try #require(Data(small).range(of: Data("moov".utf8))).lowerBound - 4
        let sparse = try FileSystem().create(files.scratch.path / "large.mov")
        try sparse.write(Array(small[..<20]) + words(4, 1) + text("mdat") + words(8, gap), at: 0)
        try sparse.write(Array(small[index...]), at: 20 + gap)

        let reads = Locked(0)
        let counting = FileSystem { _, _ in
            reads.withLock { $0 += 1 }
            return nil
        }
        #expect(try MediaFacts(ByteSource(counting.open(sparse.path))).duration == 1)
        #expect(reads.current < 200)
    }
}
