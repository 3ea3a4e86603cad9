import Foundation
import Photos
import PhotosCore
import PhotosEngine
import PhotosImaging

/// Checks every hash, reference, count and index of a library, and can mend what is wrong. It acts as the owner.
///
/// Programs may use the library meanwhile. The exception is the replacing of a damaged catalog, for which all of them,
/// this one too, must have closed it.
///
/// ```swift
/// let summary = try LibraryVerifier(url: library.url).run { problem in print(problem) }
/// print(summary.problems)
/// ```
public final class LibraryVerifier: Sendable {
    /// How much a verifier reads, and whether it changes anything.
    public struct Options: Sendable {
        /// Restores a damaged catalog, fetches damaged originals again, rebuilds the cache and moves unknown files to
        /// `lost+found`. No original is deleted.
        public var repairs: Bool
        /// Reads each of the remote's files back and checks its hash. Otherwise its length is checked.
        public var readsRemote: Bool

        /// Makes options. By default the verifier only reports, and does not read the remote's files.
        public init(repairs: Bool = false, readsRemote: Bool = false) {
            self.repairs = repairs
            self.readsRemote = readsRemote
        }
    }

    /// The folder of the library to check.
    public let url: URL
    /// The options that the verifier was made with.
    public let options: Options
    private let ticket = WorkTicket(.import)

    /// Prepares a check of the library in a folder. Nothing is read until ``run(progress:report:)``.
    public init(url: URL = PHPhotoLibrary.defaultURL, options: Options = Options()) {
        self.url = url
        self.options = options
    }

    /// Blocks until the whole library is checked. Both closures are called on the calling thread.
    ///
    /// - Throws: A `PHPhotosError` when the check cannot go on. What was reported stands.
    @discardableResult
    public func run(
        progress: ((VerificationSummary) -> Void)? = nil, report: (LibraryProblem) -> Void
    ) throws -> VerificationSummary {
        try withoutActuallyEscaping(report) { report in
            var summary = VerificationSummary()
            let verification = Verification(
                VerificationOptions(repairs: options.repairs, readsRemote: options.readsRemote), ticket: ticket,
                progress: { progress?(summary.with($0)) },
                report: { finding in
                    if finding.remedy == nil { summary.problems += 1 } else { summary.repairs += 1 }
                    report(LibraryProblem(finding))
                })
            let totals = try withPhotosError { try verification.run(at: FilePath(url)) }
            return summary.with(totals)
        }
    }

    /// Stops soon, and for good. Any thread may call it.
    public func cancel() { ticket.cancel() }
}

extension PHPhotoLibrary {
    /// Copies the catalog to the library's `backups` folder now, as happens by itself a while after each change.
    @discardableResult
    public func backUpCatalog() throws -> URL { try asOwner { try $0.backUpCatalog().url } }
}
