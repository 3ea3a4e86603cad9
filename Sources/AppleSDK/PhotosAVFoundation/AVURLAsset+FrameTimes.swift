import Foundation
import PhotosCore
import PhotosImaging

extension AVURLAsset {
    /// Returns the time in seconds at which each frame starts to show, in order. Not in Apple's AVFoundation.
    ///
    /// It blocks while the file is read once, without decoding. An export from one of these times until another has
    /// exactly the frames between them, with the first and without the last.
    ///
    /// - Parameter shouldContinue: Called often on the waiting thread. Return false to cancel.
    public func frameTimes(while shouldContinue: () -> Bool = { true }) throws -> [Double] {
        do {
            guard let file = try openFile() else { return [] }
            let probe = try WorkerPool.shared.probe(.file(file))
            return try VideoExporter().frameTimes(of: file, probe: probe, while: shouldContinue)
        } catch let error as ExportError {
            throw AVError(error.kind.code, "cannot list the frames of \(url.lastPathComponent): \(error)")
        } catch {
            throw AVError(error, blame: .fileFormatNotRecognized)
        }
    }
}
