import PhotosCore

extension VideoExporter {
    /// High enough that the loss cannot be seen.
    private static let finestRateFactor = 18

    /// Writes the frames that a movie shows as H.264, at their full size. The copy states no date and no place.
    ///
    /// - Parameter progress: Is called whenever the work has got further.
    package func encodeAgain(
        _ movie: File, in container: ExportSettings.Container, quarterTurns: Int = 0, to destination: FilePath,
        ticket: WorkTicket, progress: (Double) -> Void = { _ in }
    ) throws {
        var settings = ExportSettings(.video(.h264, box: nil, rateFactor: Self.finestRateFactor), in: container)
        settings.quarterTurns = quarterTurns
        let probe = try WorkerPool.shared.probe(.file(movie), ticket: ticket)
        let plan = try ExportPlan(settings, for: probe, reading: movie)
        try export(movie, as: plan, to: destination, ticket: ticket, progress: progress)
    }
}
