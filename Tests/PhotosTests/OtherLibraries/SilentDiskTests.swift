import Foundation
import Photos
import PhotosCore
import PhotosManagement
import PhotosTestSupport
import Testing

/// A disk that does not answer must not pass for one that lacks a file.
struct SilentDiskTests {
    let bench: ImportBench
    /// The calls that fail: their kinds, and the ending of their path.
    let silent: Locked<(operations: [FileOperation], ending: String)>

    init() throws {
        let silent = Locked((operations: [FileOperation](), ending: ""))
        self.silent = silent
        bench = try ImportBench { operation, path in
            silent.withLock { $0.operations.contains(operation) && path.description.hasSuffix($0.ending) ? EIO : nil }
        }
    }

    private func silencing<Result>(_ ending: String, _ operations: FileOperation..., body: () throws -> Result) rethrows
        -> Result
    {
        silent.withLock { $0 = (operations, ending) }
        defer { silent.withLock { $0.operations = [] } }
        return try body()
    }

    private func failures(in entries: [ImportEntry]) -> [String] {
        entries.filter { $0.outcome == .failed && $0.reason?.contains("Input/output error") == true }.map {
            FilePath($0.path).name
        }
    }

    @Test(arguments: ["database/Photos.sqlite-wal", "database/Photos.sqlite"])
    func anAppleDatabaseIsReadWholeOrNotAtAll(ending: String) throws {
        let bundle = AppleBundle(bench.files)
        try bundle.asset(1, "a.jpg")
        try bundle.write()
        #expect(try failures(in: silencing(ending, .inspect) { try bench.run() }) == ["Photos.sqlite"])
        #expect(try bench.assets().isEmpty)
    }

    @Test func aRenamedAppleLibraryIsNotTakenForLooseFiles() throws {
        let bundle = AppleBundle(bench.files)
        try bundle.asset(1, "a.jpg")
        try bundle.write()
        try bench.move(bundle.name, to: "Backup")
        #expect(try failures(in: silencing("database/Photos.sqlite", .inspect) { try bench.run() }) == ["Backup"])
        #expect(try bench.assets().isEmpty)
    }

    @Test func anAppleOriginalOrEditIsReportedAndArrivesLater() throws {
        let bundle = AppleBundle(bench.files)
        try bundle.asset(1, "a.jpg")
        try bundle.asset(2, "b.jpg", ["ZADJUSTMENTSSTATE": 2])
        try bench.files.jpeg(bundle.render(2, "_1_201_a.jpeg"))
        try bundle.write()
        let original = AppleBundle.uuid(1) + ".jpeg"
        #expect(try failures(in: silencing("renders/A", .list) { try bench.run() }) == ["A"])
        #expect(try failures(in: silencing(original, .inspect) { try bench.run() }) == [original])
        #expect(try bench.layout() == ["photo a.jpg", "photo b.jpg + fullSizePhoto FullSizeRender.jpeg"])
    }

    @Test(arguments: ["out/.photokit-export", "out/a.jpg"]) func anExportKeepsWhatItCannotSee(ending: String) throws {
        try bench.files.jpeg("in/a.jpg")
        try bench.run(["in"])
        try bench.export()
        let before = try bench.tree("out")
        let outcomes = silencing(ending, .inspect) { try? bench.export().map(\.outcome) }
        #expect(outcomes == (ending.hasSuffix(".jpg") ? [.failed] : nil))
        #expect(try bench.tree("out") == before && bench.export().map(\.outcome) == [.unchanged])
    }

    @Test(arguments: ["a.jpg", "a.xmp"]) func aFileOfAnExportIsNotCalledMissing(name: String) throws {
        try bench.files.jpeg("in/a.jpg")
        try bench.run(["in"])
        try bench.export(to: "out", .init(writesSidecars: true))
        #expect(try failures(in: silencing("out/" + name, .inspect, .open) { try bench.run(["out"]) }) == [name])
    }
}
