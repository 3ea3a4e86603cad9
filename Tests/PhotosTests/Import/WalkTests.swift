import Foundation
import Photos
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

/// What an import's walk opens, seen and failed at the file system's seam.
struct WalkTests {
    private let files: CameraFiles

    init() throws { files = try CameraFiles() }

    private func runImport(of names: String..., fault: FileSystem.Fault? = nil) throws -> [ImportEntry] {
        let engine = try Library(root: files.scratch.path / "library", files: FileSystem(fault: fault))
        var entries: [ImportEntry] = []
        try PhotoImporter(library: PHPhotoLibrary(engine: engine, program: nil)).run(names.map(files.url)) {
            entries.append($0)
        }
        return entries
    }

    @Test func aWalkThatEndsBeforeTheFirstCommitIsNotRepeated() throws {
        try files.jpeg("in/inner/a.jpg")
        let listings = Locked(0)
        let entries = try runImport(of: "in") { operation, path in
            if operation == .list, path.name == "inner" { listings.withLock { $0 += 1 } }
            return nil
        }
        #expect(entries.map(\.outcome) == [.imported])
        #expect(listings.current == 1)
    }

    @Test func ofTheLibrarysFolderOnlyOrdinaryFilesAreTaken() throws {
        try files.jpeg("first.jpg")
        #expect(try runImport(of: "first.jpg").map(\.outcome) == [.imported])
        for folder in ["cache/uploads/1", "lost+found"] {
            try files.jpeg("library/\(folder)/a.jpg")
            #expect(try runImport(of: "library/\(folder)/a.jpg").map(\.outcome) == [.imported], "\(folder)")
        }
        let planted = ["cache/previews/00/a.jpg", "cache/videos/a.jpg", "cache/names/a.jpg", "backups/a.jpg"]
        for name in planted { try files.jpeg("library/" + name) }
        for name in planted + ["catalog.sqlite", "cache", "cache/thumbnails.sqlite", "cache/previews"] {
            #expect(
                try runImport(of: "library/" + name).map(\.reason) == ["it is part of the library itself"], "\(name)")
        }
    }

    private func writeGooglesJSON(_ name: String) throws {
        try files.scratch.write(name, #"{"photoTakenTime": {"timestamp": "1560000000"}}"#.utf8)
    }

    private func refusing(_ refused: FileOperation, with code: Int32, unless spared: String? = nil) -> FileSystem.Fault
    {
        { operation, path in operation == refused && path.name.hasSuffix(".json") && path.name != spared ? code : nil }
    }

    @Test(arguments: [(FileOperation.inspect, EIO), (.open, EACCES), (.read, EIO)])
    func aPictureArrivesWithoutItsUnreadableJSONAndTakesItLater(operation: FileOperation, code: Int32) throws {
        try files.jpeg("Trip/a.jpg")
        try writeGooglesJSON("Trip/a.jpg.json")
        let entries = try runImport(of: "Trip", fault: refusing(operation, with: code))
        #expect(entries.map(\.outcome) == [.imported, .failed])
        #expect(entries.last?.reason?.contains("a.jpg.json: " + String(cString: strerror(code))) == true)
        #expect(try Set(runImport(of: "Trip").map(\.outcome)) == [.duplicate, .sidecar])
    }

    @Test func anyReadableJSONShowsATakeout() throws {
        // Every other one of these is probed at first.
        for number in 10..<26 { try writeGooglesJSON("Trip/\(number).jpg.json") }
        try files.jpeg("Trip/11.jpg")
        let entries = try runImport(of: "Trip", fault: refusing(.open, with: EIO, unless: "11.jpg.json"))
        #expect(entries.map(\.outcome).count { $0 == .sidecar } == 1)
        #expect(entries.map(\.outcome).count { $0 == .failed } == 15)
    }

    @Test func anotherProgramsPrivateJSONHoldsNoPictureBack() throws {
        try files.jpeg("in/a.jpg")
        try files.scratch.write("in/settings.json", "{}".utf8)
        try files.jpeg("in/z.json/b.jpg")
        let entries = try runImport(of: "in", fault: refusing(.open, with: EACCES, unless: "z.json"))
        #expect(entries.map(\.outcome) == [.imported, .skipped, .imported])
    }
}
