import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats
import PhotosImaging

/// Copies, hashes and examines files and makes their thumbnails. Many threads use it at once.
struct FileReader: Sendable {
    let intake: Intake
    /// Nil in a dry run, which copies and decodes nothing.
    let thumbnails: Thumbnails?
    let options: ImportOptions

    var library: Library { intake.library }
    var isInPlace: Bool { options.isInPlace }
    var purgeRules: PurgeRules { PurgeRules(library: library, options: options) }

    init(_ intake: Intake, options: ImportOptions) throws {
        self.intake = intake
        self.options = options
        thumbnails = options.isDryRun ? nil : try intake.library.renditions().thumbnails
    }

    /// Copies and hashes a file, or only hashes it in an import in place. Then it must have been opened by its absolute
    /// path.
    func stage(_ source: File, name: String, progress: (Int) -> Void = { _ in }) throws -> StagedFile {
        isInPlace
            ? try intake.reference(source, name: name, progress: progress)
            : try copy(source, name: name, progress: progress)
    }

    /// Copies a file into the library even if the import is in place. A dry run only hashes it.
    func copy(_ source: File, name: String, progress: (Int) -> Void = { _ in }) throws -> StagedFile {
        options.isDryRun
            ? try intake.inspect(source, name: name, progress: progress)
            : try intake.stage(source, name: name, progress: progress)
    }

    /// Makes and stores the thumbnail. Decoding also shows whether the pixels are damaged, which is noted in `media`.
    func makeThumbnail(of media: inout IncomingMedia, from file: File, notes: inout [String]) {
        guard let thumbnails, media.facts.mediaType != .audio else { return }
        do {
            let decoded = try thumbnails.make(from: file, hash: media.file.hash, ticket: intake.ticket)
            media.damage = media.damage ?? decoded.warning
            // Every rendition will have the decoder's shape, whatever the header claims.
            if decoded.warning == nil, !media.facts.format.isRAW { media.facts.size = decoded.sourceSize }
        } catch  where error.isCausedByFile {
            media.damage = [media.damage, error.cause(in: file)].compactMap(\.self).joined(separator: ", and ")
        } catch {
            notes.append("it has no thumbnail yet: \(error.cause(in: file))")
        }
    }
}
