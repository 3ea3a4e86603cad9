import Foundation
import PhotosCore
import PhotosRemote
import PhotosTestSupport
import Testing

@Suite struct S3FaultTests {
    typealias Answer = ScriptedServer.Answer

    let key: ObjectKey

    init() throws { key = try ObjectKey("a") }

    func store(
        _ endpoint: String, bucket: String = TestS3.bucket, _ variables: [String: String] = [:],
        adjust: (inout S3Settings) -> Void = { _ in }
    ) throws -> S3Store {
        var settings = try S3Settings(
            bucket: bucket, environment: TestS3.environment(endpoint: endpoint).merging(variables) { $1 })
        settings.firstRetrySeconds = 0.001
        adjust(&settings)
        return S3Store(prefix: "", settings: settings)
    }

    func expect(_ kind: StoreError.Kind, _ words: String, _ body: () throws -> Void) {
        let error = #expect(throws: StoreError.self, performing: body)
        #expect(error?.kind == kind && error?.description.contains(words) == true, "\(words): \(error as Any)")
        #expect(error?.description.contains("testsecret") == false)
    }

    @Test(.enabled(if: TestS3.isMinIO)) func aRealServersRefusalsAreExplained() throws {
        let endpoint = try #require(TestS3.endpoint)
        let stores = [
            ("AWS_SECRET_ACCESS_KEY is not", try store(endpoint, ["AWS_SECRET_ACCESS_KEY": "testsecret2"])),
            ("does not know the key", try store(endpoint, ["AWS_ACCESS_KEY_ID": "nobody"])),
            ("AWS_SESSION_TOKEN", try store(endpoint, ["AWS_SESSION_TOKEN": "stale"])),
            ("no bucket absent", try store(endpoint, bucket: "absent")),
            ("clock is wrong", try store(endpoint) { $0.now = { Date() - 3600 } }),
        ]
        for (words, store) in stores {
            expect(.refused, words) { try store.put(noise(3_000_000), at: key) }
            expect(.refused, words) { _ = try store.size(of: key) }
            expect(.refused, words) { _ = try store.keys(prefix: "") }
        }
    }

    @Test func aBusyServerIsTriedAgainOnOneConnection() throws {
        let server = try ScriptedServer { $1 == 2 ? .xml("fine") : .error(503, "SlowDown") }
        let store = try store(server.endpoint)
        #expect(try store.data(at: key, limit: 10) == Data("fine".utf8))
        expect(.offline, "503 SlowDown (tried 5 times)") { _ = try store.data(at: key, limit: 10) }
        #expect(server.lines.count == 8 && server.connections.current == 1)
    }

    @Test(arguments: [true, false]) func aCutDownloadGoesOnWhereItStopped(honoursRanges: Bool) throws {
        let bytes = noise(10_000)
        let server = try ScriptedServer { request, count in
            guard honoursRanges, let start = request.headers["range"].flatMap({ Int($0.filter(\.isNumber)) }) else {
                return Answer(body: bytes, cutAt: (count + 1) * 1000)
            }
            let range = "bytes \(start)-9999/10000"
            return Answer(status: 206, headers: ["Content-Range": range], body: bytes[start...], cutAt: 1000)
        }
        #expect(try store(server.endpoint).data(at: key, limit: 20_000) == bytes)
        #expect(server.lines.count == 10)
    }

    @Test func aServerThatHangsUpOrSaysNothing() throws {
        let cutting = try ScriptedServer { _, _ in Answer(body: noise(10), cutAt: 0) }
        expect(.offline, "the connection to s3://photos at 127.0.0.1") { _ = try store(cutting.endpoint).hash(of: key) }
        let silent = try ScriptedServer { _, _ in Answer(isSilent: true) }
        let impatient = try store(silent.endpoint) {
            $0.stallSeconds = 1
            $0.attempts = 1
        }
        expect(.offline, "too slow") { _ = try impatient.size(of: key) }
        #expect(cutting.lines.count == 5 && silent.lines.count == 1)
    }

    @Test func answersOfOtherKindsAreNotTakenForAbsence() throws {
        let answers = [
            ("404", Answer(status: 404)), ("did not answer as S3 does", .xml("<html>Welcome</html>")),
            ("set AWS_REGION to eu-west-1", Answer(status: 301, headers: ["x-amz-bucket-region": "eu-west-1"])),
            ("AccessDenied not … or …", .error(403, "AccessDenied", "not testsecret or TOKEN")),
        ]
        for (words, answer) in answers {
            let server = try ScriptedServer { _, _ in answer }
            let store = try store(server.endpoint, ["AWS_SESSION_TOKEN": "TOKEN"])
            expect(.refused, words) { _ = try store.keys(prefix: "") }
            #expect(server.requests.current.map { $0.headers["x-amz-security-token"] } == ["TOKEN"])
        }
    }

    @Test func foreignObjectsDoNotEndAListing() throws {
        let server = try ScriptedServer { _, count in
            .xml(
                """
                <ListBucketResult><IsTruncated>\(count == 0)</IsTruncated>
                <NextContinuationToken>x&amp;/=</NextContinuationToken>
                <Contents><Key>\(count == 0 ? "a b" : "c")</Key><Size>3</Size></Contents></ListBucketResult>
                """)
        }
        #expect(
            try store(server.endpoint).list(prefix: "", after: nil, limit: 1).objects.map(\.key) == [ObjectKey("c")])
        #expect(server.lines.last?.contains("continuation-token=x%26%2F%3D&") == true)
    }

    @Test(arguments: ["right", "wrong"]) func aServerThatIgnoresChecksumsIsReadBack(kept: String) throws {
        let server = try ScriptedServer { request, _ in request.line.hasPrefix("GET") ? .xml(kept) : Answer() }
        let put = { try store(server.endpoint).put(Data("right".utf8), at: key) }
        if kept == "right" { try put() } else { expect(.corrupt, "checksum", put) }
        #expect(server.lines.last == (kept == "right" ? "GET /photos/a" : "DELETE /photos/a"))
        #expect(try !store(server.endpoint).checksUploads())
    }

    @Test(arguments: ["PUT /photos/a?partNumber=2", "POST /photos/a?uploadId"])
    func aFailedUploadInPartsIsAborted(failing: String) throws {
        let server = try ScriptedServer { request, count in
            if count == 0 { return .error(400, "XAmzContentSHA256Mismatch") }
            if request.line.hasPrefix(failing) { return .error(failing.hasPrefix("PUT") ? 500 : 200, "InternalError") }
            return Answer(headers: ["ETag": "\"1\""], body: Data("<UploadId>U</UploadId>".utf8))
        }
        expect(.offline, "InternalError") { try store(server.endpoint) { $0.partSize = 100 }.put(noise(250), at: key) }
        #expect(server.lines.last == "DELETE /photos/a?uploadId=U")
    }

    /// None of this makes a request.
    @Test func addressesAndVariablesAreChecked() throws {
        #expect(try StoreAddress("s3://my.bucket//a b/c/") == .s3(bucket: "my.bucket", prefix: "a b/c"))
        #expect(try StoreAddress("s3://photos/").description == "s3://photos")
        for text in ["s3://", "s3://me:testsecret@photos", "s3://me/testsecret@photos", "s3://a b", "s3://a/../b"] {
            expect(.refused, "not the address") { _ = try StoreAddress(text) }
        }
        let wrong = [
            "AWS_SECRET_ACCESS_KEY": "", "AWS_SESSION_TOKEN": "testsecret\r\nx: y", "AWS_REGION": "a/b",
            "AWS_ENDPOINT_URL": "http://me:testsecret@127.0.0.1", "PHOTOKIT_S3_STYLE": "both",
        ]
        for (name, value) in wrong { expect(.refused, name) { _ = try store("http://127.0.0.1", [name: value]) } }
        var dumped = ""
        dump(try store("http://127.0.0.1"), to: &dumped)
        #expect(dumped.contains("127.0.0.1") && !dumped.contains("testsecret"))
    }
}
