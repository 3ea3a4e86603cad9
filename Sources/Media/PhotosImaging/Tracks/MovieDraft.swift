import PhotosCore

/// A movie that is being put together, with scratch files for its tracks beside it. Nothing has a name until it is
/// published, so giving up leaves nothing behind.
package final class MovieDraft {
    private let destination: FilePath
    private let draft: DraftFile
    private var scratch: [DraftFile] = []

    /// Throws if the destination exists, or its folder cannot be written to.
    package init(for destination: FilePath) throws {
        self.destination = destination
        draft = try DraftFile(for: destination)
    }

    package var file: File { draft.file }

    /// An empty file that lasts as long as this object.
    package func makeScratchFile() throws -> File {
        let made = try DraftFile(for: destination)
        scratch.append(made)
        return made.file
    }

    package func publish() throws { try draft.publish() }
}
