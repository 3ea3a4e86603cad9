import Foundation
import PhotosCore
import PhotosTestSupport
import Testing

@testable import PhotosImaging

@Suite struct PoolTests {
    let scratch: Scratch
    let source: ImageSource

    init() throws {
        scratch = try Scratch()
        source = .bytes(try PixelBuffer(box(8, 600)) { _, _ in [9, 9, 9, 255] }.jpegData(quality: 80))
    }

    /// A script that runs `prelude` and then becomes the real worker. Each start adds its process to `starts`.
    private func worker(_ prelude: String = "", version: Int = workerProtocolVersion) throws -> FilePath {
        let hello = try JSONEncoder().encode(WorkerMessage.hello(version: version))
        try scratch.write("hello", [UInt32(hello.count), 0].withUnsafeBytes { Data($0) } + hello)
        let script = """
            #!/bin/sh
            cd '\(scratch.path)' && echo $$ >> starts
            greet() { cat hello >&0; }
            wait_for_gate() { until [ -e gate ] || [ ! -e hello ]; do sleep 0.01; done; }
            \(prelude)
            exec '\(builtWorkerPath)' serve
            """
        // A child of another test could inherit a descriptor that is writing it, and then it could not be run.
        try Tool.run("install", [scratch.write("script", script.utf8).path, scratch.url("worker").path])
        return scratch.path / "worker"
    }

    private func pool(_ executable: FilePath, deadline: Double = 120, idleTime: Double = 30) -> WorkerPool {
        var configuration = WorkerPool.Configuration()
        configuration.executable = executable
        configuration.workerCount = 1
        configuration.deadline = deadline
        configuration.idleTime = idleTime
        return WorkerPool(configuration)
    }

    private var starts: [pid_t] {
        ((try? String(contentsOf: scratch.url("starts"), encoding: .utf8)) ?? "").split(separator: "\n").compactMap {
            pid_t($0)
        }
    }

    @Test(arguments: [("kill -SEGV $$", ImagingError.Kind.crashed, 120.0), ("exec sleep 1000", .timedOut, 2)])
    func aWorkerThatFailsTwiceCostsOneFile(fault: String, kind: ImagingError.Kind, deadline: Double) throws {
        let pool = pool(try worker("[ $(wc -l < starts) -le 2 ] && greet && head -c 1 && \(fault)"), deadline: deadline)
        #expect(failure { try pool.render(source, RenderRequest()) } == kind)
        #expect(starts.count == 2)
        #expect(starts.allSatisfy { kill($0, 0) != 0 })
        #expect(try pool.render(source, RenderRequest()).size == box(8, 600))
    }

    @Test func oneCrashCostsNothing() throws {
        let pool = pool(try worker("[ $(wc -l < starts) -le 1 ] && greet && head -c 1 && kill -SEGV $$"))
        #expect(try pool.render(source, RenderRequest()).size == box(8, 600))
    }

    @Test func aWorkerStaysWarmThroughBadFilesAndIsReplacedIfKilled() throws {
        let pool = pool(try worker())
        #expect(failure { try pool.render(.bytes(Data()), RenderRequest()) } == .undecodable)
        #expect(starts.count == 1)
        kill(try #require(starts.first), SIGKILL)
        #expect(try pool.render(source, RenderRequest()).size == box(8, 600))
        #expect(starts.count == 2)
    }

    @Test func answersOfEverySizeStayIntactAfterLaterOnes() throws {
        let pool = pool(try worker())
        // Through the socket, through the reused memory file twice, and through a file of its own.
        let pictures = try [100, 900, 500, 3000].enumerated().map { index, side in
            let level = UInt8(50 * index)
            let grey = try PixelBuffer(box(8, 8)) { _, _ in [level, level, level, 255] }.jpegData(quality: 100)
            return try #require(pool.render(.bytes(grey), RenderRequest(target: .exact(box(side, side)))).pixels)
        }
        #expect(pictures.map { $0[0, 0].x } == [0, 50, 100, 150])
        #expect(pictures.map { $0[$0.size.width - 1, $0.size.height - 1].x } == [0, 50, 100, 150])
    }

    @Test func anIdleWorkerEnds() throws {
        let pool = pool(try worker(), idleTime: 0.05)
        _ = try pool.render(source, RenderRequest())
        try #require(eventually { kill(starts[0], 0) != 0 })
        #expect(try pool.render(source, RenderRequest()).size == box(8, 600))
    }

    @Test func aWorkerEndsWithItsInput() throws {
        #expect(try Tool.attempt(builtWorkerPath, ["serve"]).status == 0)
    }

    @Test func aMissingOrOutdatedWorkerSaysWhatToDo() throws {
        for (path, cause) in [
            (scratch.path / "absent", "No such file"), (try worker("greet", version: 0), "version 0"),
        ] {
            let error = try #require(throws: ImagingError.self) { try pool(path).render(source, RenderRequest()) }
            #expect(error.kind == .unavailable && !error.isCausedByFile)
            #expect(error.description.contains(cause) && error.description.contains("PHOTOKIT_WORKER"))
        }
    }

    @Test func theWorkerIsLookedForInOrder() {
        #expect(WorkerLocation.candidates(environment: ["PHOTOKIT_WORKER": "/w"], host: "/usr/bin/app") == ["/w"])
        #expect(
            WorkerLocation.candidates(environment: [:], host: "/usr/bin/app") == [
                "/usr/bin/photokit-worker", "/usr/libexec/photokit/photokit-worker", "/usr/libexec/photokit-worker",
                FilePath(builtWorkerPath),
            ])
    }

    @Test func urgentWorkGoesFirstAndCancelledWorkNotAtAll() throws {
        let pool = pool(try worker("wait_for_gate"))
        let finished = Locked<[String]>([])
        @discardableResult func submit(_ name: String, _ priority: WorkPriority) -> WorkTicket {
            let ticket = WorkTicket(priority)
            pool.render(source, RenderRequest(), ticket: ticket) { result in
                finished.withLock { $0.append(failure(result.get).map { "\(name) \($0)" } ?? name) }
            }
            return ticket
        }
        let running = submit("running", .import)
        try #require(eventually { !starts.isEmpty })
        submit("import", .import)
        let raised = submit("raised", .import)
        submit("prefetch", .prefetch)
        submit("visible", .visible)
        raised.raise(to: .visible)
        submit("dropped", .visible).cancel()
        try #require(eventually { finished.current == ["dropped cancelled"] })
        running.cancel()
        try scratch.write("gate", [])
        try #require(eventually { finished.current.count == 6 })
        #expect(finished.current.dropFirst() == ["running cancelled", "visible", "raised", "prefetch", "import"])
        #expect(starts.count == 1)
    }

    @Test func aCancelledJobStopsBeforeItsNextTile() throws {
        var heic = HEICBuilder()
        let main = try heic.quadrants()
        let process = try WorkerProcess.start([worker("greet; wait_for_gate")])
        let job = HostMessage.job(.render(RenderRequest()), threads: 1, seconds: 120)
        try process.channel.send(job, file: MemoryFile.sealed(heic.file(primary: main)))
        try process.channel.send(HostMessage.cancel)
        try scratch.write("gate", [])
        _ = try process.channel.receive(WorkerMessage.self)
        guard case .failed(.cancelled) = try process.channel.receive(WorkerMessage.self).message else {
            Issue.record("the worker finished the job")
            return
        }
    }
}
