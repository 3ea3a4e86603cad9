import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

/// What Lightroom, digiKam, darktable and Picasa leave beside the files.
struct PhotoManagerTests {
    let bench: ImportBench
    var files: CameraFiles { bench.files }

    init() throws { bench = try ImportBench() }

    private static let region = PictureRegion(x: 0.25, y: 0.125, width: 0.5, height: 0.25)

    private static func faces(_ name: String) -> [String] {
        [
            "-XMP-mwg-rs:RegionInfo={RegionList=[{Name=\(name),Type=Face,Area={X=0.5,Y=0.25,W=0.5,H=0.25,Unit=normalized}},"
                + "{Type=Face,Area={X=0.1,Y=0.1,W=0.1,H=0.1}},{Name=Rex,Type=Pet}]}",
            "-XMP-MP:RegionInfoMP={Regions=[{PersonDisplayName=\(name),Rectangle=0.25|, 0.125|, 0.5|, 0.25}]}",
        ]
    }

    private func sidecar(_ name: String, _ tags: [String]) throws {
        try bench.remove(name)
        try Tool.run("exiftool", ["-q", "-n", "-XMP-xmp:CreatorTool=A manager"] + tags + [files.url(name).path])
    }

    @Test(arguments: 0...1, [false, true]) func aFaceBecomesAPerson(vocabulary: Int, isInSidecar: Bool) throws {
        let tags = [Self.faces("Åse")[vocabulary], "-XMP-iptcExt:PersonInImage=Åse", "-XMP-iptcExt:PersonInImage=Bo"]
        try files.picture("a.jpg", isInSidecar ? [] : tags)
        if isInSidecar { try sidecar("a.jpg.xmp", tags) }
        try bench.run()
        #expect(try bench.assets()[0].people == [PersonTag(name: "Åse", region: Self.region), PersonTag(name: "Bo")])
        #expect(try bench.albums(.albumSyncedFaces) == ["Bo: a.jpg", "Åse: a.jpg"].sorted())
    }

    @Test func aFaceThatIsNamedAgainChangesItsPerson() throws {
        try files.jpeg("a.jpg")
        for name in ["Bo", "Åse", "Bo"] {
            try sidecar("a.xmp", Self.faces(name))
            try bench.run()
            #expect(try bench.albums(.albumSyncedFaces).filter { $0.hasSuffix("a.jpg") } == ["\(name): a.jpg"])
        }
    }

    @Test func peopleAndFavouritesSurviveAnExportToOtherPrograms() throws {
        try files.picture("in/a.jpg", Self.faces("A & <B>") + ["-XMP-digiKam:PickLabel=3"])
        try files.jpeg("in/\(ImportBench.year)/b.jpg")
        try bench.googleJSON("in/\(ImportBench.year)/b.jpg.json", ["people": [["name": "Cy"]]])
        try bench.run(["in"])
        try bench.export(to: "out", .init(writesSidecars: true))
        let sidecars = try bench.tree("out").keys.filter { $0.hasSuffix(".xmp") }.sorted { $0.suffix(9) < $1.suffix(9) }
        let tags = ["RegionName", "RegionAreaX", "RegionAreaH", "PersonInImage", "Rating", "PickLabel"].map { "-" + $0 }
        let read = try sidecars.map {
            try Tool.run("exiftool", ["-T", "-n"] + tags + [files.url("out/" + $0).path]).text
        }
        #expect(read == ["A & <B>\t0.5\t0.25\tA & <B>\t5\t3\n", "-\t-\t-\tCy\t-\t-\n"])

        for keepsManifest in [true, false] {
            let other = try ImportBench()
            for (path, bytes) in try bench.tree("out") where keepsManifest || path != ".photokit-export" {
                try other.files.scratch.write(path, bytes)
            }
            try other.run()
            let asset = try other.asset(named: "a.jpg")
            #expect(
                asset.isFavorite && asset.rating == 0
                    && asset.people == [PersonTag(name: "A & <B>", region: Self.region)])
            #expect(try other.albums(.albumSyncedFaces) == ["A & <B>: a.jpg", "Cy: b.jpg"])
        }
    }

    /// Each quadrant's colour as it is shown, from the top left and row by row.
    private func shownPicture() throws -> [UInt8] {
        let asset = try bench.assets()[0]
        let shown = try #require(AssetFiles(bench.resources(of: asset), traits: []).picture(.current))
        let file = try bench.engine.renditions().resourceFiles.open(shown, allowsNetwork: false)
        return try Self.quadrants(of: file.path.description)
    }

    private static func quadrants(of path: String, _ steps: [String] = ["-auto-orient"]) throws -> [UInt8] {
        Array(
            try Tool.run("convert", [path] + steps + ["-scale", "2x2!", "-threshold", "50%", "-depth", "8", "gray:-"])
                .output)
    }

    private func markedPicture(_ name: String, orientation: Int = 1) throws {
        // One white quadrant would not show a mirroring across the diagonal, so the size is checked too.
        try files.encode(name, from: "color=black:s=64x48,drawbox=w=32:h=24:c=white:t=fill", ["-frames:v", "1"])
        try files.tag(name, ["-Orientation=\(orientation)"])
    }

    @Test(arguments: [(1, 6), (1, 3), (6, 1), (6, 8), (8, 2), (5, 6), (1, 7)])
    func aSidecarsOrientationTakesThePlaceOfTheFiles(own: Int, stated: Int) throws {
        try markedPicture("in/a.jpg", orientation: own)
        try markedPicture("expected.jpg", orientation: stated)
        try sidecar("in/a.xmp", ["-XMP-tiff:Orientation=\(stated)"])
        let original = try files.bytes("in/a.jpg")
        #expect(try bench.run(["in"]).allSatisfy(\.isRoutine))
        #expect(try shownPicture() == Self.quadrants(of: files.url("expected.jpg").path))
        #expect(
            try bench.assets()[0].size.width == (stated >= 5 ? 48 : 64)
                && bench.bytes(of: bench.assets()[0]) == original)
    }

    @Test func aTurnFollowsItsSidecarUntilAPersonRevertsIt() throws {
        try markedPicture("a.jpg")
        func width(afterStating orientation: Int, _ more: [String] = []) throws -> [Int] {
            try sidecar("a.jpg.xmp", ["-XMP-tiff:Orientation=\(orientation)"] + more)
            try bench.run()
            return try bench.assets().map(\.size.width)
        }
        #expect(
            try width(afterStating: 6, ["-XMP-tiff:ImageWidth=48", "-XMP-tiff:ImageHeight=64"]) == [64], "turned since")
        #expect(try width(afterStating: 6) == [48])
        #expect(try width(afterStating: 1) == [64] && bench.layout() == ["photo a.jpg"])
        #expect(try width(afterStating: 8) == [48])
        let originals = try bench.engine.renditions().resourceFiles
        let id = try bench.assets()[0].id
        try bench.engine.write { try $0.revertAsset(id, originals: originals) }
        #expect(try width(afterStating: 8, ["-XMP:Rating=3"]) == [64])
    }

    @Test func darktablesLastTurnCountsForALivePhotoToo() throws {
        try markedPicture("a.jpg")
        try files.movie("a.mov")
        let steps = ["ffffffff", "05000000", "03000000"].map {
            "<rdf:li darktable:operation='flip' darktable:enabled='1' darktable:params='\($0)'/>"
        }
        try bench.xmp(
            "a.jpg.xmp", "xmlns:darktable='http://darktable.sf.net/' darktable:history_end='2'",
            "<darktable:history><rdf:Seq>\(steps.joined())</rdf:Seq></darktable:history>")
        try bench.run()
        let asset = try bench.assets()[0]
        #expect(try shownPicture() == Self.quadrants(of: files.url("a.jpg").path, ["-rotate", "90"]))
        #expect(
            try asset.subtypes == .live && bench.resources(of: asset).last?.size == PixelSize(width: 48, height: 64))
    }

    @Test(arguments: [".picasa.ini", "Picasa.ini"]) func picasasNotesArrive(name: String) throws {
        try markedPicture("one/IMG_1.JPG")
        try files.picture("one/b.png")
        try files.jpeg("two/c.jpg")
        let notes = """
            [Picasa]\r\nname=One\r\n[img_1.jpg]\r\nstar=yes\r\nrotate=rotate(1)\r\nalbums=ab12\r
            faces=rect64(40002000bfff6000),c1;rect64(1000100020002000),ffffffffffffffff\r
            [b.png]\r\ncaption=A = B\r\nkeywords=sea, sky\r\nhidden=yes\r\n[gone.jpg]\r\nstar=yes\r\n
            """
        try files.scratch.write("one/\(name)", notes.utf8)
        try files.scratch.write(
            "two/\(name)", "[Contacts2]\nc1=Åse;;\n[.album:ab12]\nname=Best\n[c.jpg]\nalbums=ab12".utf8)
        for _ in 0..<2 {
            #expect(try bench.run().filter { $0.path.hasSuffix(name) }.map(\.outcome) == [.sidecar, .sidecar])
            let starred = try bench.asset(named: "IMG_1.JPG")
            let hidden = try bench.asset(named: "b.png")
            let face = try #require(starred.people.first?.region)
            #expect(starred.isFavorite && starred.size.width == 48 && starred.people.map(\.name) == ["Åse"])
            #expect([face.x, face.y, face.width, face.height].map { ($0 * 1000).rounded() } == [250, 125, 500, 250])
            #expect(hidden.isHidden && hidden.caption == "A = B" && hidden.keywords == ["sea", "sky"])
            #expect(
                try bench.albums() == ["Best: IMG_1.JPG c.jpg"] && bench.albums(.albumSyncedFaces) == ["Åse: IMG_1.JPG"]
            )
        }
        try files.scratch.write("one/\(name)", "[IMG_1.JPG]\nbackuphash=1\n".utf8)
        try bench.run()
        let plain = try bench.asset(named: "IMG_1.JPG")
        #expect(!plain.isFavorite && plain.adjustment == nil && plain.people.isEmpty)
    }

    @Test func picasasHiddenFolderAndEarlierVersionsAreHidden() throws {
        for name in ["one/a.jpg", "two/b.jpg", "two/c.jpg", "two/.picasaoriginals/b.1.jpg"] { try files.jpeg(name) }
        try files.scratch.write("one/.picasa.ini", "[Picasa]\nP2category=Hidden Folders\n".utf8)
        try files.scratch.write("two/.picasa.ini", "[b.jpg]\nhidden=yes\n".utf8)
        try bench.run()
        #expect(try bench.assets().filter { !$0.isHidden }.map(\.filename) == ["c.jpg"])
    }

    @Test func aTurnMakesWayForTheRestOfItsShot() throws {
        try files.raw("a.dng")
        try sidecar("a.xmp", ["-XMP-tiff:Orientation=6"])
        try bench.run()
        try files.jpeg("a.jpg")
        try bench.run()
        #expect(
            try bench.resources(of: bench.assets()[0]).prefix(3).map(\.role) == [
                .photo, .alternatePhoto, .fullSizePhoto,
            ])
        try files.jpeg("a_edited.jpg")
        try bench.run()
        #expect(try bench.layout() == ["photo a.jpg + alternatePhoto a.dng + fullSizePhoto a_edited.jpg"])
    }

    @Test(arguments: [[[""]], [["Trip/a.jpg"], [""]], [["Trip/.picasaoriginals"], [""]]])
    func picasasOriginalsAreTheOriginalsOfTheirEdits(imports: [[String]]) throws {
        try files.jpeg("Trip/.picasaoriginals/a.jpg", taken: "2009:05:01 10:00:00")
        try files.encode("Trip/a.jpg", from: "testsrc=s=32x32", ["-frames:v", "1"])
        try files.tag("Trip/a.jpg", ["-IPTC:Caption-Abstract=Cropped"])
        for names in imports { try bench.run(names, .init(makesAlbumsFromFolders: names == [""])) }
        let asset = try bench.assets()[0]
        #expect(try bench.layout() == ["photo a.jpg + fullSizePhoto a.jpg"] && asset.size.width == 32)
        #expect(try bench.bytes(of: asset) == files.bytes("Trip/.picasaoriginals/a.jpg") && asset.caption == "Cropped")
        #expect(try bench.albums().allSatisfy { !$0.contains("picasaoriginals") })

        try files.encode("Trip/a.jpg", from: "testsrc=s=16x16", ["-frames:v", "1"])
        try bench.run()
        #expect(try bench.assets().filter { $0.trashedAt == nil }.map(\.size.width) == [16])
    }
}
