import PhotosFilters
import PhotosPixels

/// A host uses only a worker that greets it with its own version. Raise it when a message or a decoder changes.
package let workerProtocolVersion = 7

package enum HostMessage: Sendable, Codable {
    /// Comes with the descriptor of the file. The worker may use `threads` cores, and ends itself after `seconds`.
    case job(Job, threads: Int, seconds: Double)
    /// Stops the job in hand. It is ignored when that job has already been answered.
    case cancel
}

package enum Job: Sendable, Codable {
    case render(RenderRequest)
    case probe
    case filter(FilterRequest)
}

package enum WorkerMessage: Sendable, Codable {
    case hello(version: Int)
    /// The pixels or the encoded picture are `byteCount` bytes: the payload, or the start of the file that comes
    /// along. The worker may write that file again during its next job.
    case rendered(RenderFacts, byteCount: Int)
    /// The pixels come as those of `rendered` do.
    case filtered(isOpaque: Bool)
    case probed(MediaProbe)
    case failed(ImagingError)
}
