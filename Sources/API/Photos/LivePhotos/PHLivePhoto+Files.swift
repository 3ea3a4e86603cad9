import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats
import PhotosImaging

extension PHLivePhoto {
    /// One of the two files of a Live Photo.
    private struct Part {
        let file: File
        let facts: MediaFacts

        init(_ url: URL) throws {
            guard url.isFileURL else { throw PhotoError(.invalidResource, "cannot read \(url): it is not a file URL") }
            do {
                file = try FileSystem().open(FilePath(url))
                facts = try MediaFacts(ByteSource(file))
            } catch let error as FileError {
                throw PhotoError(.missingResource, error.description)
            } catch {
                throw PhotoError(.invalidResource, "cannot read \(url.path): \(error)")
            }
        }

        func resource(as role: ResourceRole) -> PHAssetResource {
            let record = ResourceRecord(
                role: role, filename: file.path.name, contentType: facts.format.uti, size: facts.size, blob: nil)
            return PHAssetResource(record, source: .file(file.path))
        }
    }

    /// Reads a still and a movie from files in the background, and finishes `pending` with their Live Photo.
    static func load(
        _ urls: [URL], size: CGSize, contentMode: PHImageContentMode, for pending: PendingRequest<PHLivePhoto>
    ) {
        let ticket = WorkTicket()
        pending.onCancel(ticket.cancel)
        PriorityExecutor.reading.run {
            do {
                let framing = try ImageSpecification(size, contentMode, nil).framing
                let (still, movie) = try pair(urls)
                let result = try WorkerPool.shared.render(
                    .file(still.file), framing.wholePictureRequest, ticket: ticket)
                let resources = [still.resource(as: .photo), movie.resource(as: .pairedVideo)]
                let image = result.pixels.map(UIImage.init) ?? UIImage()
                pending.finish(.success(PHLivePhoto(image: image, videoURL: movie.file.path.url, resources: resources)))
            } catch {
                pending.finish(.failure((error as? ImagingError)?.photoError ?? PhotoError(error)))
            }
        }
    }

    /// The resources of a Live Photo whose files belong to no asset.
    static func resources(still: URL, movie: URL) throws -> [PHAssetResource] {
        [try Part(still).resource(as: .photo), try Part(movie).resource(as: .pairedVideo)]
    }

    /// Opens the two files, and throws unless they are a still and a movie with the same content identifier.
    private static func pair(_ urls: [URL]) throws -> (still: Part, movie: Part) {
        let parts = try urls.map(Part.init)
        guard parts.count == 2, let still = parts.first(where: { $0.facts.mediaType == .image }),
            let movie = parts.first(where: { $0.facts.mediaType == .video })
        else {
            throw PhotoError(.invalidResource, "a Live Photo needs one still and one movie, not \(urls.map(\.path))")
        }
        guard let identifier = still.facts.contentIdentifier, identifier == movie.facts.contentIdentifier else {
            throw PhotoError(
                .invalidResource, "\(still.file.path) and \(movie.file.path) do not have the same content identifier")
        }
        return (still, movie)
    }
}
