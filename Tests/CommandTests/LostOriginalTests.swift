import Foundation
import PhotosTestSupport
import Testing

/// A library of three evicted photos, whose remote loses one.
@Suite struct LostOriginalTests {
    let shell: Shell
    let lostID: String
    /// The remote's copy of b.jpg.
    let object: URL

    init() throws {
        let shell = try Shell()
        self.shell = shell
        lostID = String(try shell.importThree()[1].prefix(36))
        try shell.run("remote", "set", shell.path("remote"))
        try shell.run("sync")
        try shell.run("optimize", "--keep", "0")
        try shell.run("optimize", "--off")
        let hash = try Tool.run("sha256sum", [shell.path("in/b.jpg")]).text.prefix(64)
        let found = try Tool.run("find", [shell.path("remote/blobs"), "-name", "\(hash)*"]).text
        object = URL(fileURLWithPath: String(found.dropLast()))
    }

    private func expectFailureNamingThePhoto(_ arguments: String..., in shell: Shell) throws {
        let outcome = try shell.attempt(arguments)
        #expect(outcome.status == 1, "\(arguments): \(outcome.errors)")
        #expect(outcome.errors.contains("b.jpg") && !outcome.errors.contains("a.jpg"), "\(outcome.errors)")
    }

    private func lostCount(in shell: Shell) throws -> Int? { try shell.objects("status")[0]["lostFiles"] as? Int }

    @Test(arguments: [["sync"], ["sync", "--repair"], ["download", "--all"]], ["import", "put back", "purge"])
    func syncAndDownloadFailUntilItIsMended(discovery: [String], remedy: String) throws {
        try FileManager.default.moveItem(at: object, to: shell.files.url("aside"))
        #expect(try shell.attempt(discovery).status == 1)
        #expect(try lostCount(in: shell) == 1 && shell.run("status").contains("Lost"))
        for _ in 0..<2 {
            try expectFailureNamingThePhoto("sync", in: shell)
            try expectFailureNamingThePhoto("download", "--all", in: shell)
        }
        #expect(try shell.attempt("sync").errors.contains(lostID))
        #expect(try shell.objects("status")[0]["remoteFiles"] as? Int == 0)

        switch remedy {
        case "import": try shell.run("import", shell.path("in/b.jpg"))
        case "put back": try FileManager.default.moveItem(at: shell.files.url("aside"), to: object)
        default:
            try shell.run("delete", lostID)
            try shell.run("purge", lostID)
        }
        try shell.run("sync")
        #expect(try lostCount(in: shell) == 0)
        let other = try Shell()
        try other.run("remote", "set", shell.path("remote"))
        try other.run("sync")
        #expect(try other.attempt("download", "--all").errors.contains("Downloaded \(remedy == "purge" ? 2 : 3) files"))
    }

    @Test func aCopyOfTheRightLengthAndWrongBytesCountsAsLost() throws {
        try Data(count: shell.files.bytes("in/b.jpg").count).write(to: object)
        try expectFailureNamingThePhoto("download", "--all", in: shell)
        try expectFailureNamingThePhoto("sync", "--repair", in: shell)
        try expectFailureNamingThePhoto("sync", in: shell)
        try shell.run("import", shell.path("in/b.jpg"))
        try shell.run("sync")
        #expect(try Array(Data(contentsOf: object)) == shell.files.bytes("in/b.jpg"))
    }

    @Test func aNewDeviceHearsOfTheLossAndOfItsRepair() throws {
        try FileManager.default.removeItem(at: object)
        try expectFailureNamingThePhoto("sync", "--repair", in: shell)
        let other = try Shell()
        try other.run("remote", "set", shell.path("remote"))
        try expectFailureNamingThePhoto("sync", in: other)
        #expect(try lostCount(in: other) == 1)
        try other.run("import", shell.path("in/b.jpg"))
        try other.run("sync")
        try shell.run("sync")
        try shell.run("download", "--all")
        #expect(try lostCount(in: shell) == 0)
    }

    @Test func remoteSetRefusesACopyThatLacksAnEvictedFile() throws {
        try FileManager.default.moveItem(at: object, to: shell.files.url("aside"))
        try FileManager.default.copyItem(at: shell.files.url("remote"), to: shell.files.url("partial"))
        try FileManager.default.moveItem(at: shell.files.url("aside"), to: object)
        try expectFailureNamingThePhoto("remote", "set", shell.path("partial"), in: shell)
        #expect(try shell.run("remote", "show") == shell.path("remote"))

        try shell.run("download", lostID)
        try shell.run("remote", "set", shell.path("partial"))
        #expect(try shell.objects("sync")[0]["uploadedFiles"] as? Int == 1)
    }
}
