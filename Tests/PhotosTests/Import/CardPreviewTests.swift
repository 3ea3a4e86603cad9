import Foundation
import PhotosTestSupport
import Testing

struct CardPreviewTests {
    let bench: ImportBench

    init() throws { bench = try ImportBench() }

    /// Writes a picture or a movie of its own bytes at each path, imports them all, and returns the assets' names.
    private func importNames(_ paths: [String], isPacked: Bool = false) throws -> [String] {
        for path in paths {
            let isPicture = ["jpg", "bmp", "thm", "scr"].contains(path.suffix(3).lowercased())
            let sample = try isPicture ? bench.files.jpeg("sample.jpg") : bench.files.movie("sample.mp4")
            let padding = .big(8 + path.utf8.count, 4) + Array("free\(path)".utf8)
            try bench.files.scratch.write("card/" + path, Data(contentsOf: sample) + padding)
        }
        // In an archive, a proxy comes before its clip.
        if isPacked { try bench.pack("card.zip", paths.reversed(), in: "card") }
        #expect(try bench.run([isPacked ? "card.zip" : "card"]).allSatisfy { $0.outcome != .failed })
        return try bench.assets().flatMap(bench.resources).map(\.filename).sorted()
    }

    /// The first path of each is the clip, and the second its proxy.
    private static let cards = [
        ["PRIVATE/M4ROOT/CLIP/C0001.MP4", "PRIVATE/M4ROOT/SUB/C0001S03.MP4", "PRIVATE/M4ROOT/THMBNL/C0001T01.JPG"],
        ["XDROOT/Clip/A001C001.MXF", "XDROOT/Sub/A001C001S03.MP4", "XDROOT/Thmbnl/A001C001T01.JPG"],
        ["DCIM/100GOPRO/GX010042.MP4", "DCIM/100GOPRO/GL010042.LRV", "DCIM/100GOPRO/GX010042.THM"],
        ["GOPR0042.mp4", "GOPR0042.LRV"],
        ["DCIM/100MEDIA/DJI_0001.MP4", "DCIM/100MEDIA/DJI_0001.LRF", "MISC/THM/100/DJI_0001.SCR"],
        ["CONTENTS/VIDEO/0001AB.MXF", "CONTENTS/PROXY/0001AB.MP4", "CONTENTS/ICON/0001AB.BMP"],
        ["Camera01/VID_20230101_120000_00_001.insv", "Camera01/LRV_20230101_120000_11_001.insv"],
        ["PRO_VID_20230101_120000_00_001.mp4", "PRO_LRV_20230101_120000_01_001.lrv"],
    ]

    private func name(_ path: String) -> String { URL(fileURLWithPath: path).lastPathComponent }

    @Test(arguments: cards) func onlyTheClipBecomesAnAsset(paths: [String]) throws {
        #expect(try importNames(paths) == [name(paths[0])])
    }

    @Test(arguments: cards) func aProxyWithoutItsClipIsKept(paths: [String]) throws {
        try bench.files.scratch.write("card/" + paths[0] + ".txt", [])
        #expect(try importNames(Array(paths.dropFirst())) == [name(paths[1])])
    }

    @Test(arguments: cards, [true, false]) func anArchiveIsJudgedAsAFolderIs(paths: [String], hasClip: Bool) throws {
        // An archive has no empty folders, so the icon of a Panasonic card without a clip is anybody's picture.
        let present = paths.dropFirst(hasClip ? 0 : 1).filter { hasClip || !$0.hasSuffix(".BMP") }
        #expect(try importNames(present, isPacked: true) == [name(present[0])])
    }

    @Test func aPersonsOwnFoldersAreKept() throws {
        let paths = [
            "Diving/SUB/C0001S03.MP4", "Diving/SUB/wreck.jpg", "Diving/THMBNL/C0001T01.JPG", "Diving/C0001.MP4",
            "Work/ICON/logo.bmp", "Work/PROXY/talk.mp4", "Work/VIDEO/talk.mov", "Work/lrv_show.mp4",
            "M4ROOT/THMBNL/holiday.jpg", "M4ROOT/SUB/mine.mp4",
        ]
        #expect(try importNames(paths) == paths.map(name).sorted())
    }

    @Test func foldersOfThumbnailsArePassedOver() throws {
        #expect(try importNames(["DCIM/.thumbnails/1.jpg", "AVCHD/AVCHDTN/2.jpg", "DCIM/a.jpg"]) == ["a.jpg"])
    }
}
