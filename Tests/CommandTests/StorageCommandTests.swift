import Foundation
import PhotosTestSupport
import Testing

@Suite struct StorageCommandTests {
    let first: Shell
    let second: Shell

    init() throws {
        first = try Shell()
        second = try Shell()
    }

    @Test(.enabled(if: TestS3.endpoint != nil)) func twoLibrariesShareOriginalsThroughS3() throws {
        let environment = TestS3.environment(endpoint: try #require(TestS3.endpoint))
        @discardableResult
        func run(_ shell: Shell, _ arguments: String..., ends status: Int32 = 0, secret: String = "testsecret") throws
            -> String
        {
            let outcome = try shell.attempt(
                arguments, environment: environment.merging(["AWS_SECRET_ACCESS_KEY": secret]) { $1 })
            try #require(outcome.status == status, "photokit \(arguments): \(outcome.errors)")
            #expect(!outcome.errors.contains(secret))
            return outcome.errors
        }
        /// The files that are here, only in the remote, and waiting.
        func counts(_ shell: Shell) throws -> [Int?] {
            let status = try shell.objects("status")[0]
            return ["files", "remoteFiles", "waitingFiles"].map { status[$0] as? Int }
        }
        let address = "s3://\(TestS3.bucket)/\(UUID())"
        for width in [1200, 1300] {
            try run(
                first, "import",
                Quadrants.write("\(width).jpg", in: first.files.scratch, width: width, height: 900).path)
        }
        let id = try #require(first.objects("list").first?["id"] as? String)
        try run(first, "image", id, "--size", "1000x1000", "--output", first.path("before.png"))

        try run(first, "remote", "set", address)
        #expect(try run(first, "optimize", "--keep", "0").contains("until `photokit sync`"))
        #expect(try counts(first) == [2, 0, 2])
        try run(first, "sync")
        #expect(try counts(first) == [0, 2, 0])

        try run(second, "remote", "set", address)
        try run(second, "sync")
        try run(second, "image", id, "--size", "100x100", "--output", second.path("small.png"))
        let size = "--size=1000x1000"
        let output = "--output=\(second.path("after.png"))"
        #expect(try run(second, "image", id, size, output, ends: 1).contains("only in remote storage"))
        #expect(
            try run(second, "image", id, size, output, "--network", ends: 1, secret: "not-the-secret")
                .contains("AWS_SECRET_ACCESS_KEY"))
        try run(second, "image", id, size, output, "--network")
        #expect(try second.files.bytes("after.png") == first.files.bytes("before.png") && counts(second) == [1, 1, 0])

        try run(first, "optimize", "--off")
        #expect(try run(first, "download", "--all").contains("Downloaded 2 files") && counts(first) == [2, 0, 0])
        #expect(
            try Tool.attempt("grep", ["-rq", "testsecret", first.path("library"), second.path("library")]).status == 1)
    }

    @Test func aSyncKeepsToTheBudgetOnlyWhenItHasSentChanges() throws {
        func localFiles() throws -> Int? { try first.objects("status")[0]["files"] as? Int }
        _ = try first.importThree()
        try first.run("remote", "set", first.path("remote"))
        try first.run("sync")
        #expect(try first.attempt("optimize", "--keep", "0").errors.contains("Evicted 3 files"))
        try first.run("download", "--all")
        try first.run("sync")
        #expect(try localFiles() == 3)
        try first.run("import", first.files.jpeg("d.jpg").path)
        try first.run("sync")
        #expect(try localFiles() == 0)
    }

    @Test func aFileThatAnotherDeviceSentIsEvictedToo() throws {
        let photo = try first.files.jpeg("a.jpg").path
        for shell in [first, second] { try shell.run("remote", "set", first.path("remote")) }
        try second.run("optimize", "--keep", "0")
        for shell in [first, second] { try shell.run("import", photo) }
        try first.run("sync")
        #expect(try second.objects("sync")[0]["uploadedFiles"] as? Int == 0)
        #expect(try second.objects("status")[0]["files"] as? Int == 0)
    }

    @Test func optimizeNeedsASizeAndARemote() throws {
        try first.run("config", "timezone", "UTC")
        for arguments in [
            ["optimize"], ["optimize", "--keep", "lots"], ["optimize", "--keep=1", "--off"], ["download"],
        ] {
            #expect(try first.attempt(arguments).status == 2)
        }
        #expect(try first.attempt("optimize", "--keep", "1GB").errors.contains("has no remote"))
        #expect(try first.objects("status")[0]["storageBudget"] is NSNull)
    }
}
