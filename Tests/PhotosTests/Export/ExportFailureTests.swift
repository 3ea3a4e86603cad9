import Photos
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct ExportFailureTests {
    let files: CameraFiles
    let folder: Scratch

    init() throws {
        files = try CameraFiles()
        folder = try Scratch()
    }

    func session(_ source: URL? = nil, _ preset: String = AVAssetExportPresetLowQuality) throws -> AVAssetExportSession
    {
        let asset = AVURLAsset(url: try source ?? files.movie("a.mov"))
        let session = try #require(AVAssetExportSession(asset: asset, presetName: preset))
        session.outputURL = folder.url("out.mp4")
        session.outputFileType = .mp4
        return session
    }

    /// A script that stands between the session and the real program.
    func wrapper(_ line: String) throws -> String {
        let path = try files.scratch.write("draft", "#!/bin/sh\n\(line)\n".utf8).path
        // Written by another process, since a child of this one could still hold it open, which bars running it.
        try Tool.run("install", [path, path + ".sh"])
        return path + ".sh"
    }

    func expectFailure(
        _ session: AVAssetExportSession, _ code: AVError.Code, _ cause: String, leaving names: [FilePath] = [],
        sourceLocation: SourceLocation = #_sourceLocation
    ) async throws {
        // A second call of the handler would trap here.
        await withCheckedContinuation { continuation in session.exportAsynchronously { continuation.resume() } }
        let error = try #require(session.error as? AVError, sourceLocation: sourceLocation)
        #expect(session.status == .failed && error.code == code, "\(error)", sourceLocation: sourceLocation)
        #expect(error.localizedDescription.contains(cause), "\(error)", sourceLocation: sourceLocation)
        #expect(try FileSystem().names(in: folder.path) == names, sourceLocation: sourceLocation)
    }

    @Test func anExistingFileIsLeftAlone() async throws {
        let url = try folder.write("out.mp4", "mine".utf8)
        try await expectFailure(session(), .fileAlreadyExists, "out.mp4: File exists", leaving: ["out.mp4"])
        #expect(try Data(contentsOf: url) == Data("mine".utf8))
    }

    @Test func badSettingsAreNamed() async throws {
        let source = try files.movie("a.mov")
        let faults: [(AVError.Code, String, (AVAssetExportSession) -> Void)] = [
            (.exportFailed, "No such file", { $0.outputURL = folder.url("missing/out.mp4") }),
            (.operationNotSupportedForAsset, "outputURL", { $0.outputURL = nil }),
            (.operationNotSupportedForAsset, "outputFileType", { $0.outputFileType = .jpg }),
            (.operationNotSupportedForAsset, "cannot hold video", { $0.outputFileType = .m4a }),
            (.operationNotSupportedForAsset, "time range", { $0.timeRange = .invalid }),
            (.operationNotSupportedForAsset, "time range", { $0.timeRange.start = CMTime(value: 9, timescale: 1) }),
            (
                .operationNotSupportedForAsset, "crop",
                { $0.normalizedCropRect = CGRect(x: 0, y: 0, width: .nan, height: 1.0) }
            ),
            (.exportFailed, "Install FFmpeg", { $0.exporter.program = files.url("absent").path }),
        ]
        for (code, cause, spoil) in faults {
            let session = try session(source)
            spoil(session)
            try await expectFailure(session, code, cause)
        }
    }

    @Test func badSourcesAreNamed() async throws {
        try await expectFailure(session(files.url("gone.mov")), .exportFailed, "gone.mov")
        let movie = try Data(contentsOf: files.movie("a.mov", seconds: 4, ["-movflags", "faststart"]))
        let cut = try files.scratch.write("cut.mov", movie.dropLast(1000))
        try await expectFailure(session(cut), .invalidSourceMedia, "cut short")
        let list = try files.scratch.write("list.mov", "ffconcat version 1.0\nfile a.mov\n".utf8)
        try await expectFailure(session(list), .fileFormatNotRecognized, "list.mov")
    }

    @Test(arguments: [AVAssetExportPresetLowQuality, AVAssetExportPresetPassthrough])
    func aFullDiskIsNamed(preset: String) async throws {
        let session = try session(nil, preset)
        session.exporter.program = try wrapper(#"exec ffmpeg "$@" >/dev/full"#)
        try await expectFailure(session, .diskFull, "No space left")
    }

    @Test func aStalledProgramIsGivenUp() async throws {
        let session = try session()
        session.exporter.program = try wrapper("exec sleep 600")
        session.exporter.stallDeadline = 0.2
        try await expectFailure(session, .exportFailed, "no progress")
    }

    @Test func aRunningExportReportsProgressAndCanBeCancelled() async throws {
        let session = try session(files.movie("long.mov", seconds: 120), AVAssetExportPresetPassthrough)
        session.exporter.program = try wrapper(#"exec ffmpeg -re "$@""#)
        let export = Task { [url = folder.url("out.mp4")] in try await session.export(to: url, as: .mp4) }
        for await case .exporting(let progress) in session.states(updateInterval: 0.02)
        where progress.fractionCompleted > 0 {
            export.cancel()
        }
        await #expect(throws: CancellationError.self) { try await export.value }
        #expect(session.status == .cancelled && session.error == nil && session.progress > 0 && session.progress < 1)
        #expect(try FileSystem().names(in: folder.path).isEmpty)
    }
}
