import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

extension Intake {
    /// High enough that the loss cannot be seen.
    private static let rateFactor = 18

    /// Stages a movie's frames as they are shown, encoded again. The copy states no date and no place.
    ///
    /// - Parameter name: Its extension chooses between MP4 and QuickTime.
    package func stage(encoding movie: File, name: String, quarterTurns: Int = 0) throws -> StagedFile {
        let container: ExportSettings.Container = FileName(name).fileExtension.lowercased() == "mp4" ? .mp4 : .mov
        var settings = ExportSettings(.video(.h264, box: nil, rateFactor: Self.rateFactor), in: container)
        settings.quarterTurns = quarterTurns
        var plan = try ExportPlan(settings, for: workers.probe(.file(movie), ticket: ticket))
        if let track = plan.video.first {
            plan.aperture = QuickTimeFile.visibleSize(
                in: try ByteSource(movie), trackIndex: track.index, frameSize: track.size)
        }
        let folder = try TemporaryFolder(in: library)
        let path = folder.path / "encoded"
        try VideoExporter().export(movie, as: plan, to: path, ticket: ticket) { _ in }
        return try withExtendedLifetime(folder) { try stage(path, name: name) }
    }

    /// Whether a movie holds frames that its edit list hides, as one does that was trimmed without being encoded again.
    package func hidesFrames(_ movie: File) throws -> Bool {
        let bytes = try ByteSource(movie)
        guard FileFormat.detect(bytes)?.isQuickTime == true else { return false }
        let stored = try QuickTimeFile(bytes).tracks.filter { $0.mediaType == .video }.map(\.sampleCount).max() ?? 0
        let probe = try workers.probe(.file(movie), ticket: ticket)
        return try VideoExporter().frameTimes(of: movie, probe: probe) { !ticket.isCancelled }.count < stored
    }
}
