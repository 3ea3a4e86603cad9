import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

// A motion photo stays whole, byte for byte. A copy of its movie makes it a Live Photo:
//
//     let clip = try intake.motionClip(of: still)
//     try intake.commit([still.file, clip.file]) { try $0.attach(clip: clip, to: $0.addAsset(still).id) }
extension Intake {
    /// Where a still keeps a movie. Nil for an ordinary file.
    ///
    /// - Throws: ``PhotoError`` with `.invalidResource` when the still names a movie that is not there. The still
    ///   itself is sound, so make this a warning.
    func motionClipRange(of still: IncomingMedia) throws -> Range<Int>? {
        switch MotionClip(try ByteSource(still.file.open()), format: still.facts.format) {
        case nil: nil
        case .found(let range): range
        case .lost: throw PhotoError(.invalidResource, "it is marked as a motion photo, but holds no movie")
        }
    }

    /// Stages the movie of a motion photo. It returns and throws as ``motionClipRange(of:)`` does.
    func motionClip(of still: IncomingMedia) throws -> IncomingMedia? {
        guard let range = try motionClipRange(of: still) else { return nil }
        return try examine(stage(range, of: still.file.open(), name: FileName(still.file.name).stem + ".mp4"))
    }
}

extension IntakeBatch {
    /// Makes a still a Live Photo. An asset that has a movie already stays as it is.
    @discardableResult
    func attach(clip: IncomingMedia, to id: AssetID) throws -> AssetRecord {
        let hasMovie = try transaction.resources(of: id).contains { [.pairedVideo, .video].contains($0.role) }
        if !hasMovie { try transaction.add(resource(for: clip, role: .pairedVideo), to: id) }
        return try transaction.updateAsset(id) { record in
            guard !hasMovie else { return }
            if record.adjustment == nil { record.subtypes.insert(.live) }
            record.contentVersion += 1
        }
    }
}
