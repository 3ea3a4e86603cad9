import PhotosEngine
import PhotosImaging

extension Intake {
    /// Decodes a file once, which shows that its pixels are sound and gives its grid thumbnail.
    func checkPixels(_ media: inout IncomingMedia) throws {
        let file = try media.file.open()
        let thumbnails = try library.renditions().thumbnails
        do {
            let decoded = try thumbnails.make(from: file, hash: media.file.hash, ticket: WorkTicket(.visible))
            if decoded.warning == nil, !media.facts.format.isRAW { media.facts.size = decoded.sourceSize }
            media.damage = decoded.warning
        } catch {
            // Without a working decoder the file is still kept.
            guard error.isCausedByFile else { return }
            throw PHPhotosError(.invalidResource, "cannot add \(media.file.name): \(error.cause(in: file))")
        }
    }
}
