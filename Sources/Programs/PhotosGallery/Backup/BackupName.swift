import Photos

/// The name under which an app sends a file, which may be a temporary one such as `.IMG_1.HEIC.8f3a.partial`.
struct BackupName {
    private static let sidecarExtensions = ["xmp", "aae"]
    private static let temporaryExtensions: Set = [
        "tmp", "temp", "part", "partial", "filepart", "tacitpart", "crdownload", "upload", "uploading",
    ]

    /// The name without the marks of a temporary one.
    let intended: String

    init(_ name: String) {
        // The Finder's notes on a file, and Android's trash, are not photos to be backed up.
        guard !name.hasPrefix("._"), !name.hasPrefix(".trashed-") else {
            intended = name
            return
        }
        var parts = name.replacing(/^(\.pending-\d+-|\.syncthing\.|[.~]+)/, with: "").split(separator: ".")
        let isHidden = name.hasPrefix(".") || name.hasPrefix("~")
        let isMarked = parts.count > 1 && Self.temporaryExtensions.contains(parts[parts.count - 1].lowercased())
        guard isHidden || isMarked, !parts.isEmpty else {
            intended = name
            return
        }
        if let last = parts.indices.dropFirst().last(where: { Self.isKnown(parts[$0].lowercased()) }) {
            parts.removeSubrange((last + 1)...)
        } else if isMarked {
            parts.removeLast()
        }
        intended = parts.joined(separator: ".")
    }

    /// Whether it is named as a picture, a video or a sound.
    var isMedia: Bool { Self.isMedia(fileExtension) }
    /// Whether it is named as one of those, or as a sidecar.
    var hasKnownType: Bool { Self.isKnown(fileExtension) }

    private var fileExtension: String { intended.split(separator: ".").dropFirst().last?.lowercased() ?? "" }

    /// The names that this file's sidecars and recipes may have.
    var sidecarNames: [String] {
        guard isMedia, let dot = intended.lastIndex(of: ".") else { return [] }
        let endings = Self.sidecarExtensions + Self.sidecarExtensions.map { $0.uppercased() }
        return [intended, String(intended[..<dot])].flatMap { stem in endings.map { "\(stem).\($0)" } }
    }

    private static func isKnown(_ fileExtension: String) -> Bool {
        sidecarExtensions.contains(fileExtension) || isMedia(fileExtension)
    }

    private static func isMedia(_ fileExtension: String) -> Bool {
        guard let type = UTType(filenameExtension: fileExtension), fileExtension != "svg" else { return false }
        return type.conforms(to: .image) || type.conforms(to: .audiovisualContent)
    }
}
