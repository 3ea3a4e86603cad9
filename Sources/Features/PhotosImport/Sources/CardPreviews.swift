import Foundation
import PhotosCore
import PhotosEngine

/// Recognizes the thumbnails and the small copies (proxies) that a camera keeps of its clips.
///
/// A proxy is passed over only where its clip is. Otherwise it may be all that is left of the recording.
struct CardPreviews: Sendable {
    static let thumbnailReason = "it is a camera's thumbnail of another file"
    static let proxyReason = "it is a camera's small copy of another movie"

    private static let clipExtensions = ["mp4", "mov", "mxf", "mts", "avi", "insv", "360", "osv"]
    /// A file with one of these is a proxy wherever it lies.
    private static let proxyExtensions = ["lrv", "lrf"]

    private let namesInFolder: @Sendable (FilePath) -> [FilePath]
    private let sizeOfFile: @Sendable (FilePath) -> Int
    /// The names in the last few folders that were searched, by their lower case.
    private var listings: [FilePath: [String: FilePath]] = [:]

    /// For the files on a disk.
    init(files: FileSystem) {
        namesInFolder = { (try? files.names(in: $0)) ?? [] }
        sizeOfFile = { (try? files.status(of: $0).size) ?? 0 }
    }

    /// For the members of archives, which are known only by their paths and sizes.
    init(members: [FilePath: Int]) {
        var names: [FilePath: Set<FilePath>] = [:]
        for member in members.keys {
            var path = member
            while path.parent != path, names[path.parent, default: []].insert(FilePath(path.name)).inserted {
                path = path.parent
            }
        }
        namesInFolder = { [names] in Array(names[$0] ?? []) }
        sizeOfFile = { members[$0] ?? 0 }
    }

    /// Why the file of this name in a folder is no asset. Nil if it is not a camera's preview.
    mutating func reason(forFile name: String, in folder: FilePath) -> String? {
        let parts = FileName(name.folded)
        // A rescan asks about every file, and hardly any needs this.
        var card: FilePath { folder.parent }
        switch (folder.name.folded, parts.fileExtension) {
        case ("thmbnl", "jpg"):
            // Sony: CLIP/C0001.MP4 has THMBNL/C0001T01.JPG and SUB/C0001S03.MP4.
            let isOnCard = ["m4root", "xdroot"].contains(card.name.folded) || child("clip", of: card) != nil
            return isOnCard && Self.stem(parts.stem, withoutMark: "t") != nil ? Self.thumbnailReason : nil
        case ("sub", "mp4"), ("sub", "mxf"):
            guard let stem = Self.stem(parts.stem, withoutMark: "s") else { return nil }
            return hasClip([stem], in: child("clip", of: card)) ? Self.proxyReason : nil
        case ("icon", "bmp"):
            // Panasonic's P2: VIDEO/0001AB.MXF has ICON/0001AB.BMP and PROXY/0001AB.MP4.
            let isOnCard = card.name.folded == "contents" && child("video", of: card) != nil
            return isOnCard || hasP2Clip(parts.stem, on: card) ? Self.thumbnailReason : nil
        case ("proxy", "mp4"), ("proxy", "mov"):
            return hasP2Clip(parts.stem, on: card) ? Self.proxyReason : nil
        case (_, "scr"):
            // DJI: MISC/THM/100/DJI_0001.SCR is a JPEG.
            return card.name.folded == "thm" ? Self.thumbnailReason : nil
        case (_, let suffix) where Self.proxyExtensions.contains(suffix):
            return hasClip(Self.clipStems(ofProxy: parts.stem) + [parts.stem], in: folder) ? Self.proxyReason : nil
        case (_, "insv"), (_, "mp4"):
            let isProxy = parts.stem.contains("lrv_") && hasClip(Self.clipStems(ofProxy: parts.stem), in: folder)
            return isProxy ? Self.proxyReason : nil
        default:
            return nil
        }
    }

    /// Takes an ending such as `s03` off a stem. Nil if it has none.
    private static func stem(_ stem: String, withoutMark mark: Character) -> String? {
        guard stem.count > 3, stem.dropLast(2).last == mark, stem.suffix(2).allSatisfy(\.isNumber) else { return nil }
        return String(stem.dropLast(3))
    }

    /// The other names that a proxy's clip may have.
    private static func clipStems(ofProxy stem: String) -> [String] {
        // GoPro: GL010001 belongs to GX010001, whose second letter tells the codec.
        if stem.hasPrefix("gl") { return ["gx", "gh", "gs"].map { $0 + stem.dropFirst(2) } }
        // Insta360: LRV_20230101_120000_11_001 belongs to VID_20230101_120000_00_001.
        var fields = stem.split(separator: "_")
        guard let kind = fields.firstIndex(of: "lrv"), fields.count >= kind + 4 else { return [] }
        fields[kind] = "vid"
        let sameLens = fields.joined(separator: "_")
        fields[fields.count - 2] = "00"
        return [sameLens, fields.joined(separator: "_")]
    }

    private mutating func hasP2Clip(_ stem: String, on card: FilePath) -> Bool {
        ["video", "avclip"].contains { hasClip([stem], in: child($0, of: card), extensions: ["mxf"]) }
    }

    /// Whether a folder has a movie with one of these stems, which is not empty.
    private mutating func hasClip(_ stems: [String], in folder: FilePath?, extensions: [String] = clipExtensions)
        -> Bool
    {
        guard let folder else { return false }
        let names = stems.flatMap { stem in extensions.map { "\(stem).\($0)" } }
        return names.compactMap { child($0, of: folder) }.contains { sizeOfFile($0) > 0 }
    }

    /// Finds a folder's entry by its name in lower case.
    private mutating func child(_ name: String, of folder: FilePath) -> FilePath? {
        if listings[folder] == nil {
            if listings.count >= 8 { listings = [:] }
            let names = namesInFolder(folder)
            listings[folder] = Dictionary(names.map { ($0.description.folded, $0) }) { first, _ in first }
        }
        return listings[folder]?[name].map { folder / $0 }
    }
}
