import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats
import PhotosImaging

/// A walked file after all the work that needs no transaction.
struct ReadFile: Sendable {
    enum State: Sendable {
        case media(IncomingMedia, Origin, lacksThumbnail: Bool)
        /// It has not changed since it was imported, so it was not read.
        case unchanged(AssetRecord)
        case skipped(String)
        case failed(String)
        case cancelled
    }

    let path: FilePath
    var state: State
    var notes: [String] = []

    var media: IncomingMedia? { if case .media(let media, _, _) = state { media } else { nil } }
    var isCancelled: Bool { if case .cancelled = state { true } else { false } }
}

/// Copies, hashes and examines files and makes their thumbnails. Many threads use it at once.
struct FileReader: Sendable {
    let intake: Intake
    /// Nil in a dry run, which copies and decodes nothing.
    let thumbnails: Thumbnails?

    private var library: Library { intake.library }

    /// `progress` gets the size of each part of the file that has been read.
    func read(_ item: WalkItem, progress: (Int) -> Void) -> ReadFile {
        var result = ReadFile(path: item.path, state: .cancelled)
        guard !intake.ticket.isCancelled else { return result }
        switch item.finding {
        case .skipped(let reason): result.state = .skipped(reason)
        case .failed(let reason): result.state = .failed(reason)
        case .file(let origin, let followsStill):
            do {
                result.state = try read(
                    item.path, origin, followsStill: followsStill, notes: &result.notes, progress: progress)
            } catch {
                result.state = .failed(PhotoError(error).description)
            }
        }
        if intake.ticket.isCancelled { result.state = .cancelled }
        return result
    }

    private func read(
        _ path: FilePath, _ origin: Origin, followsStill: Bool, notes: inout [String], progress: (Int) -> Void
    ) throws
        -> ReadFile.State
    {
        if let asset = try owner(ofUnchanged: origin) { return .unchanged(asset) }
        let name = origin.name.repairedText
        let source = try library.files.open(path)
        // A disk image or an archive can be large, so only media is copied.
        guard FileFormat.detect(try ByteSource(source)) != nil else {
            return Self.refusal(name, size: origin.status.size)
        }
        let staged =
            thumbnails == nil
            ? try intake.inspect(source, name: name, progress: progress)
            : try intake.stage(source, name: name, progress: progress)
        var media = try intake.examine(staged)
        if !origin.name.isValidUTF8 { notes.append("its name is not UTF-8, and was read as \(name)") }

        guard thumbnails != nil, try !library.read({ try library.holds(staged.hash, $0) }) else {
            return .media(media, origin, lacksThumbnail: false)
        }
        // The disk writes, and the place names load, while the decoders work. Otherwise the commit would wait for both.
        let copy = try staged.open()
        copy.startWriteback()
        if media.facts.location != nil { _ = Gazetteer.shared }

        // The second file of a pair needs no thumbnail. If it stays single after all, it gets one after the commit.
        let mayJoin =
            followsStill && (media.facts.format.isRAW || media.facts.duration ?? .infinity <= Pairing.longestClip)
        if !mayJoin { makeThumbnail(of: &media, from: copy, notes: &notes) }
        return .media(media, origin, lacksThumbnail: mayJoin)
    }

    private func owner(ofUnchanged origin: Origin) throws -> AssetRecord? {
        try library.read { reader in
            guard let blob = try reader.blob(unchangedAt: origin), library.holds(blob) else { return nil }
            return try reader.owner(of: blob)
        }
    }

    /// A file that is named as media and is not has probably been damaged, which its owner will want to know.
    private static func refusal(_ name: String, size: Int) -> ReadFile.State {
        let fileExtension = FileName(name).fileExtension
        guard FileFormat(fileExtension: fileExtension) != nil else {
            return .skipped(size == 0 ? "it is empty" : "it is not a picture, video or sound of a known format")
        }
        return .failed(
            size == 0 ? "it is empty" : "it is named .\(fileExtension), but its content is of no known format")
    }

    /// This is also the test of whether the pixels can be read.
    func makeThumbnail(of media: inout IncomingMedia, from file: File, notes: inout [String]) {
        guard let thumbnails, media.facts.mediaType != .audio else { return }
        do {
            let decoded = try thumbnails.make(from: file, hash: media.file.hash, ticket: intake.ticket)
            media.damage = media.damage ?? decoded.warning
            // Every rendition will have the decoder's shape, whatever the header claims.
            if decoded.warning == nil, !media.facts.format.isRAW { media.facts.size = decoded.sourceSize }
        } catch  where error.blamesFile {
            media.damage = [media.damage, error.cause(in: file)].compactMap(\.self).joined(separator: ", and ")
        } catch {
            notes.append("it has no thumbnail yet: \(error.cause(in: file))")
        }
    }
}

extension FilePath {
    /// Names that are not UTF-8 mostly come from old Windows disks, so they are read as Windows Latin-1.
    fileprivate var repairedText: String {
        isValidUTF8 ? description : String(data: Data(bytes), encoding: .windowsCP1252) ?? description
    }
}
