import Foundation
import PhotosCore
import PhotosEngine
import PhotosFormats

/// A file that a change request brings, before it is checked.
struct NewResource {
    enum Content {
        case file(URL)
        case data(Data)
        case image(UIImage)
    }

    /// Nil for a resource type that we do not know.
    let role: ResourceRole?
    let content: Content
    let filename: String?
    let typeIdentifier: String?
    let movesFile: Bool

    private static let jpegQuality: CGFloat = 0.92

    init(_ role: ResourceRole?, _ content: Content, options: PHAssetResourceCreationOptions?) {
        self.role = role
        self.content = content
        filename = options?.originalFilename.map { FilePath($0).name }.flatMap { $0.isEmpty ? nil : $0 }
        typeIdentifier = options?.uniformTypeIdentifier
        movesFile = options?.shouldMoveFile ?? false
    }

    /// Copies the content into the library's staging folder.
    ///
    /// - Parameter stem: The name for content that has none.
    func stage(with intake: Intake, stem: String) throws -> StagedFile {
        switch content {
        case .file(let url): return try intake.stage(open(url, in: intake.library), name: filename)
        case .data(let data): return try intake.stage(data, name: filename ?? name(for: data, stem: stem))
        case .image(let image):
            guard let data = image.encoded(jpegQuality: Self.jpegQuality)?.data else {
                throw PHPhotosError(.invalidResource, "the image has no pixels, or too many to encode")
            }
            return try intake.stage(data, name: name(for: data, stem: stem))
        }
    }

    /// Reads a staged file's metadata. Throws if it is damaged, or is not what its role, its stated type or its
    /// extension says.
    func examine(_ staged: StagedFile, as wanted: MediaType, with intake: Intake) throws -> IncomingMedia {
        let media = try intake.examine(staged)
        let format = media.facts.format
        func refuse(_ cause: String) -> PHPhotosError {
            PHPhotosError(.invalidResource, "cannot add \(staged.name): \(cause)")
        }
        guard media.facts.mediaType == wanted else { throw refuse("it is \(media.facts.mediaType), not \(wanted)") }
        guard format != .mkv, format != .webm else {
            throw refuse("PhotoKit takes no Matroska or WebM; import it instead")
        }
        if let statedFormat, statedFormat.family != format.family {
            throw refuse("it holds \(format.preferredExtension), not \(statedFormat.preferredExtension)")
        }
        if let damage = media.damage { throw refuse(damage) }
        return media
    }

    /// The format that the stated type, or else the file's extension, names.
    private var statedFormat: FileFormat? {
        if let typeIdentifier { return FileFormat(uti: typeIdentifier) }
        guard case .file(let url) = content else { return nil }
        return FileFormat(fileExtension: url.pathExtension)
    }

    private func name(for data: Data, stem: String) -> String {
        guard role != .adjustmentData else { return EditRecipe.filename }
        guard let format = FileFormat.detect(ByteSource(data)) else { return stem }
        return "\(stem).\(format.preferredExtension.uppercased())"
    }

    private func open(_ url: URL, in library: Library) throws -> File {
        guard url.isFileURL else { throw PHPhotosError(.invalidResource, "\(url) is not the URL of a file") }
        let file: File
        do { file = try library.files.open(FilePath(url)) } catch {
            throw PHPhotosError(error.code == ENOENT ? .missingResource : .invalidResource, error.description)
        }
        guard movesFile else { return file }
        let isInLibrary = try library.files.resolve(file.path).bytes.starts(with: (library.layout.root / "").bytes)
        guard try file.status().linkCount == 1, !isInLibrary else {
            let cause = isInLibrary ? "it belongs to the library" : "it has hard links"
            throw PHPhotosError(.invalidResource, "cannot move \(file.path): \(cause)")
        }
        return file
    }
}

extension FileFormat {
    /// Formats whose extensions are used for one another.
    fileprivate var family: FileFormat { isQuickTime ? .mov : isHEIF ? .heic : isRAW ? .tiff : self }
}
