import Foundation
import PhotosCore
import PhotosRemote
import PhotosTestSupport
import Testing

// What real providers do, as their documentation describes it.
extension S3FaultTests {
    private static let refusesProbe = Answer.error(400, "XAmzContentSHA256Mismatch")

    /// A store that is patient as in a sync, and whose pauses are only added up.
    private func patientStore(_ endpoint: String, slept: Locked<TimeInterval>) throws -> S3Store {
        var store = try store(endpoint) { settings in
            settings.firstRetrySeconds = 0.25
            settings.sleep = { seconds in slept.withLock { $0 += seconds } }
        }
        store.pace = Pace { _ in }
        return store
    }

    /// Answers the start and the parts of an upload in parts. Nil for any other request.
    private static func answerToParts(_ request: ScriptedServer.Request) -> Answer? {
        if request.line.contains("checksum-probe") { return refusesProbe }
        if request.line.hasSuffix("?uploads=") { return .xml("<UploadId>U</UploadId>") }
        return request.line.contains("partNumber") ? Answer(headers: ["ETag": "\"1\""]) : nil
    }

    @Test(arguments: [false, true]) func anArchivedObjectHasASizeAndIsRestoredForAReader(isTiered: Bool) throws {
        let restores = Locked(0)
        let server = try ScriptedServer { request, _ in
            if request.line.hasPrefix("HEAD") {
                return Answer(headers: isTiered ? ["x-amz-archive-status": "ARCHIVE_ACCESS"] : [:], body: noise(70))
            }
            guard request.line == "POST /photos/a?restore=" else { return .error(403, "InvalidObjectState") }
            #expect(request.text.contains("<Days>7</Days>") == !isTiered)
            return restores.withLock { exchange(&$0, with: $0 + 1) } == 0
                ? Answer(status: 202) : .error(409, "RestoreAlreadyInProgress")
        }
        let store = try store(server.endpoint)
        #expect(try store.size(of: key) == 70)
        expect(.archived, "cold storage") { _ = try store.hash(of: key) }
        #expect(restores.current == 0)
        for _ in 0..<2 { expect(.archived, "is being restored") { _ = try store.data(at: key, limit: 100) } }
        #expect(restores.current == 2)
    }

    @Test(arguments: [50, 250]) func aStorageClassIsStatedAndItsUploadIsNotReadBackInVain(size: Int) throws {
        let server = try ScriptedServer { request, _ in
            if request.line.hasPrefix("GET") { return .error(403, "InvalidObjectState") }
            if request.line.contains("checksum-probe") { return Answer() }
            return Self.answerToParts(request)
                ?? .xml("<CompleteMultipartUploadResult></CompleteMultipartUploadResult>")
        }
        var body = try ObjectBody(noise(size))
        body.storageClass = "DEEP_ARCHIVE"
        #expect(try store(server.endpoint) { $0.partSize = 100 }.putReturningTag(body, at: key) { _ in } == nil)
        let stated = server.requests.current.filter { $0.headers["x-amz-storage-class"] == "DEEP_ARCHIVE" }
        #expect(stated.map(\.line) == [size > 100 ? "POST /photos/a?uploads=" : "PUT /photos/a"])
    }

    @Test func aSlowCompletionIsWaitedFor() throws {
        let server = try ScriptedServer { request, _ in
            var done = Answer.xml("  \n<CompleteMultipartUploadResult><ETag>T</ETag></CompleteMultipartUploadResult>")
            done.pause = (after: 1, seconds: 8)
            return Self.answerToParts(request) ?? done
        }
        let store = try store(server.endpoint) {
            $0.partSize = 100
            $0.stallSeconds = 1
        }
        #expect(try store.putReturningTag(ObjectBody(noise(250)), at: key) { _ in } == "T")
        #expect(server.lines.count { $0.contains("?uploadId") } == 1)
    }

    @Test(arguments: [true, false]) func aCompletionWhoseAnswerWasLostCountsIfTheObjectIsThere(isThere: Bool) throws {
        let bytes = noise(250)
        let tries = Locked(0)
        let server = try ScriptedServer { request, _ in
            if let answer = Self.answerToParts(request) { return answer }
            guard request.line.contains("?uploadId") else {
                return Answer(headers: ["ETag": "T"], body: isThere ? bytes : Data(bytes.reversed()))
            }
            return tries.withLock { exchange(&$0, with: $0 + 1) } == 0 ? .xml("   ") : .error(404, "NoSuchUpload")
        }
        let put = {
            try store(server.endpoint) { $0.partSize = 100 }.putReturningTag(ObjectBody(bytes), at: key) { _ in }
        }
        if isThere { #expect(try put() == "T") } else { expect(.corrupt, "was ended") { _ = try put() } }
    }

    @Test(arguments: ["InvalidRequest", "MissingContentMD5"]) func aBucketWithObjectLockGetsAnMD5(code: String) throws {
        let server = try ScriptedServer { request, _ in
            if request.line.hasPrefix("PUT"), request.headers["content-md5"] == nil { return .error(400, code) }
            return Self.answerToParts(request)
                ?? .xml("<CompleteMultipartUploadResult></CompleteMultipartUploadResult>")
        }
        let store = try store(server.endpoint) { $0.partSize = 3 }
        for text in ["abc", "abcabc"] { try store.put(Data(text.utf8), at: key) }
        let uploads = server.requests.current.filter { $0.line.hasPrefix("PUT /photos/a") }
        // The MD5 of "abc" from RFC 1321.
        #expect(uploads.map { $0.headers["content-md5"] } == Array(repeating: "kAFQmDzST7DWlj99KOF/cg==", count: 3))
        #expect(try store.checksUploads())
    }

    @Test func garageChecksUploads() throws {
        let server = try ScriptedServer { _, _ in .error(400, "InvalidDigest") }
        #expect(try store(server.endpoint).checksUploads())
    }

    @Test(arguments: [Answer.error(503, "SlowDown"), Answer(body: Data([1]), cutAt: 0)])
    func aSyncRidesOutMinutesOfTroubleAndThenGivesUp(trouble: Answer) throws {
        let slept = Locked<TimeInterval>(0)
        let end = Locked<TimeInterval>(0)
        let server = try ScriptedServer { _, _ in slept.current < end.current ? trouble : .xml("fine") }
        let store = try patientStore(server.endpoint, slept: slept)
        for seconds in [0.0, 600] {
            end.withLock { $0 = seconds }
            #expect(try store.data(at: key, limit: 10) == Data("fine".utf8))
        }
        end.withLock { $0 = .infinity }
        expect(.offline, "times)") { _ = try store.data(at: key, limit: 10) }
        #expect((1400...1600).contains(slept.current))
    }

    @Test func aServerThatNeverAnsweredIsNotWaitedForAndAWaitCanBeCancelled() throws {
        let slept = Locked<TimeInterval>(0)
        let mute = try ScriptedServer { _, _ in Answer(body: Data([1]), cutAt: 0) }
        expect(.offline, "5 times") { _ = try patientStore(mute.endpoint, slept: slept).data(at: key, limit: 10) }
        let busy = try ScriptedServer { _, _ in .error(503, "SlowDown") }
        var store = try patientStore(busy.endpoint, slept: slept)
        store.pace = Pace { _ in throw CancellationError() }
        #expect(throws: CancellationError.self) { try store.data(at: key, limit: 10) }
        #expect(busy.lines.count == 1)
    }

    @Test(arguments: ["120", "Sun, 06 Nov 1994 08:51:37 GMT"]) func retryAfterIsObeyed(value: String) throws {
        let slept = Locked<TimeInterval>(0)
        let server = try ScriptedServer { _, count in
            let headers = ["Retry-After": value, "Date": "Sun, 06 Nov 1994 08:49:37 GMT"]
            return count == 1 ? .xml("fine") : Answer(status: 429, headers: headers)
        }
        #expect(try patientStore(server.endpoint, slept: slept).data(at: key, limit: 10) == Data("fine".utf8))
        #expect(slept.current == 120)
        // Somebody who waits for a photo is told at once.
        expect(.offline, "tried once") { _ = try store(server.endpoint).data(at: key, limit: 10) }
    }

    @Test func aRedirectionIsFollowedWithANewSignature() throws {
        let target = try ScriptedServer { request, _ in
            request.line.contains("checksum-probe") ? Self.refusesProbe : .xml("there")
        }
        let server = try ScriptedServer { [place = target.endpoint] request, _ in
            Answer(status: 307, headers: ["Location": place + request.line.drop { $0 != "/" }])
        }
        let store = try store(server.endpoint)
        try store.put(Data("bytes".utf8), at: key)
        #expect(try store.data(at: key, limit: 10) == Data("there".utf8))
        let upload = target.requests.current[1]
        #expect(upload.line == "PUT /photos/a" && upload.text == "bytes")
        #expect(target.endpoint == "http://" + (upload.headers["host"] ?? ""))
        #expect(upload.headers["authorization"] != server.requests.current[1].headers["authorization"])

        let circle = try ScriptedServer { _, _ in Answer(status: 307, headers: ["Location": "/photos/a"]) }
        expect(.refused, "in a circle") { _ = try self.store(circle.endpoint).size(of: key) }
    }

    @Test func onlyAbandonedUploadsAreDiscarded() throws {
        let server = try ScriptedServer { request, count in
            guard request.line.hasPrefix("GET") else { return .error(404, "NoSuchUpload") }
            let uploads = (count == 0 ? [("old", "2001"), ("new", "2021")] : [("not ours", "2001"), ("last", "2001")])
                .map {
                    "<Upload><Key>\($0)</Key><UploadId>U</UploadId><Initiated>\($1)-01-01T00:00:00.000Z</Initiated></Upload>"
                }
            return .xml(
                """
                <ListMultipartUploadsResult><IsTruncated>\(count == 0)</IsTruncated>
                <NextKeyMarker>new</NextKeyMarker>\(uploads.joined())</ListMultipartUploadsResult>
                """)
        }
        try store(server.endpoint).discardUnfinishedUploads { $1.timeIntervalSinceReferenceDate < 1000 }
        #expect(
            server.lines.filter { $0.hasPrefix("DELETE") } == ["old", "last"].map { "DELETE /photos/\($0)?uploadId=U" })
    }

    @Test func aLimitIsSharedByAllTransfers() {
        let limit = BandwidthLimit(bytesPerSecond: 1000)
        let start = ContinuousClock.now + .seconds(10)
        #expect([250, 1000, 500].map { limit.reserve($0, at: start) } == [0, 1, 1.5])
        #expect(limit.reserve(1250, at: start + .seconds(60)) == 1)
    }
}

/// None of this makes a request.
@Suite struct S3SettingsTests {
    let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        let config = """
            \u{FEFF}[default]\r
            region = eu-north-1 ; near
            [profile  nas]
            services = home
            s3 =
              addressing_style = virtual
            region=garage
            [services home]
            s3 =
              endpoint_url = http://nas.invalid:3900
            [profile work]
            sso_session = office
            """
        let credentials =
            "# keys\n[default]\naws_access_key_id=A\naws_secret_access_key=B\n[nas]\nAWS_ACCESS_KEY_ID = C\naws_secret_access_key = D"
        try scratch.write(".aws/config", Data(config.utf8))
        try scratch.write(".aws/credentials", Data(credentials.utf8))
    }

    private func settings(_ variables: [String: String] = [:], saved: S3Server? = nil) throws -> S3Settings {
        try S3Settings(bucket: "b", environment: variables.merging(["HOME": "\(scratch.path)"]) { $1 }, saved: saved)
    }

    @Test func profilesAreRead() throws {
        #expect(try settings().host == "b.s3.eu-north-1.amazonaws.com")
        #expect(try settings(["AWS_REGION": "eu-west-1"]).host == "b.s3.eu-west-1.amazonaws.com")
        let nas = try settings(["AWS_PROFILE": "nas"])
        #expect(nas.host == "b.nas.invalid:3900" && nas.server.region == "garage")
        for (profile, words) in [("work", "export-credentials"), ("typo", "'typo' in ~/.aws does not exist")] {
            let error = #expect(throws: StoreError.self) { try settings(["AWS_PROFILE": profile]) }
            #expect(error?.description.contains(words) == true)
        }
    }

    @Test func aProfilesKeysSignRequests() throws {
        let server = try ScriptedServer { _, _ in .init() }
        let variables = ["AWS_PROFILE": "nas", "AWS_ENDPOINT_URL": server.endpoint, "PHOTOKIT_S3_STYLE": "path"]
        _ = try S3Store(prefix: "", settings: settings(saved: settings(variables).server)).size(of: ObjectKey("a"))
        let authorization = try #require(server.requests.current.first?.headers["authorization"])
        #expect(authorization.contains("Credential=C/") && authorization.contains("/garage/s3/"))
    }

    @Test func aSavedServerHoldsUnlessAnotherIsNamed() throws {
        let saved = try settings(["AWS_ENDPOINT_URL": "http://first.invalid", "AWS_REGION": "one"]).server
        #expect(try settings(["AWS_REGION": "stray"], saved: saved).server == saved)
        #expect(try settings(saved: saved).host == "first.invalid")
        let moved = try settings(["AWS_ENDPOINT_URL": "http://second.invalid"], saved: saved)
        #expect(moved.host == "second.invalid" && moved.server.region == "one")
    }
}
