import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// The name of a video that came as a part of its own, such as `Holiday-002.mp4` for `Holiday.mp4`.
struct LooseVideoName {
    /// Its name in Google Photos.
    let original: String
    let partNumber: Int

    init?(_ name: String) {
        let parts = FileName(name.composed)
        guard FileFormat(fileExtension: parts.fileExtension)?.mediaType == .video,
            let match = parts.stem.wholeMatch(of: /(.+)-(\d{3})(?: ?\(\d+\))?/), let number = Int(match.2)
        else { return nil }
        original = "\(match.1).\(parts.fileExtension)"
        partNumber = number
    }
}

/// The videos that were larger than a Takeout's parts. Each lies beside the archives, and its JSON is inside one.
///
/// A file that only has such a name may be anybody's, as `video-720.mp4` is. So it counts as the Takeout's only if its
/// date is that of a JSON file of its name, or if its number could be that of a part.
struct LooseVideos {
    private struct Video {
        let file: ServiceFile
        let name: LooseVideoName
        /// The import was given this file, or its folder.
        let isAskedFor: Bool
        var isTaken = false
    }

    private var videos: [Video] = []
    /// Indexes of `videos`, by their names in Google Photos, folded.
    private var indexes: [String: [Int]] = [:]
    /// The dates in the JSON files that have no picture, by the names that they describe, folded.
    private var describedDates: [String: Set<Date?>] = [:]
    private var highestPartNumber = 0
    private let files: FileSystem

    /// How far above the archives' numbers that of a video may be. Parts may be missing, or may have been unpacked.
    private static let spareNumbers = 50
    private static let sameDay: TimeInterval = CaptureDate.widestZoneGap

    init(parts: [ServicePart], folders: [ServiceFolder], files: FileSystem) {
        self.files = files
        var paths: [(path: FilePath, part: Int, isAskedFor: Bool)] = []
        var listed = Set<FilePath>()
        for case (let index, .looseVideo(let path)) in parts.enumerated() { paths.append((path, index, true)) }
        for (index, part) in parts.enumerated() {
            guard let folder = Self.downloadFolder(of: part), listed.insert(folder).inserted else { continue }
            paths += ((try? files.names(in: folder)) ?? []).sorted().map { (folder / $0, index, false) }
        }
        var seen = Set<FileStatus.Identity>()
        for (path, part, isAskedFor) in paths {
            guard let name = LooseVideoName(path.name), let status = try? files.status(of: path), status.kind == .file,
                seen.insert(status.identity).inserted, let folder = try? files.resolve(path.parent)
            else { continue }
            let origin = Origin(folder: folder, name: path.lastComponent, status: status)
            let file = ServiceFile(part: part, member: nil, path: path, size: status.size, origin: origin, json: nil)
            indexes[name.original.folded, default: []].append(videos.count)
            videos.append(Video(file: file, name: name, isAskedFor: isAskedFor))
        }
        guard !videos.isEmpty else { return }
        highestPartNumber = parts.count { TakeoutLayout.isPart($0.path.name) } + videos.count + Self.spareNumbers
        for folder in folders {
            let present = Set(folder.media.map(\.name.folded))
            for json in folder.documents {
                guard let name = looseName(describedBy: json), !present.contains(name) else { continue }
                describedDates[name, default: []].insert(json.sidecar?.taken)
            }
        }
    }

    /// The folder in which a part was downloaded or unpacked. Nil for what is no Takeout.
    private static func downloadFolder(of part: ServicePart) -> FilePath? {
        switch part {
        case .archive(let path):
            return TakeoutLayout.isPart(path.name) ? path.parent : nil
        case .folder(_, let resolved, _):
            let isAlbum = TakeoutLayout.isInPhotosFolder(resolved.description.components(separatedBy: "/"))
            return isAlbum ? resolved.parent.parent.parent : nil
        case .innerArchive, .looseVideo:
            return nil
        }
    }

    /// Finds the video that a JSON file describes. One video can serve the JSON in its year and that in each of its
    /// albums.
    mutating func take(for json: ServiceFile) -> ServiceShot.Member? {
        guard let name = looseName(describedBy: json), let candidates = indexes[name] else { return nil }
        let distances = candidates.map { index in
            ownDate(of: videos[index]).flatMap { json.sidecar?.taken?.timeIntervalSince($0) }.map(abs)
        }
        let dated = zip(candidates, distances).compactMap { index, distance in
            distance.flatMap { $0 <= Self.sameDay ? ($0, videos[index].isTaken ? 1 : 0, index) : nil }
        }
        // A person may have corrected the date at Google. But among several videos of one name, only the date tells.
        let isOnlyOfItsName = describedDates[name, default: []].count <= 1
        let numbered = zip(candidates, distances).filter { index, distance in
            videos[index].name.partNumber <= highestPartNumber
                && (isOnlyOfItsName || (distance == nil && !videos[index].isTaken))
        }.map(\.0)
        guard let chosen = dated.min(by: <)?.2 ?? numbered.first(where: { !videos[$0].isTaken }) ?? numbered.first
        else {
            return nil
        }
        videos[chosen].isTaken = true
        return ServiceShot.Member(
            videos[chosen].file, json: json, isGuessed: dated.isEmpty && !isOnlyOfItsName,
            name: videos[chosen].name.original)
    }

    /// The name, folded, that a JSON file describes and that a loose video had at Google.
    private func looseName(describedBy json: ServiceFile) -> String? {
        ([json.sidecar?.title] + TakeoutName(json.name).subjects).compactMap { $0?.folded }.first { indexes[$0] != nil }
    }

    private func ownDate(of video: Video) -> Date? {
        (try? MediaFacts(ByteSource(files.open(video.file.path))))?.dates.first?.clock.instant(offset: 0)
    }

    /// Whether a video has come in place of a part.
    func fills(_ gap: TakeoutLayout.Gap) -> Bool { videos.contains { fills(gap, with: $0) } }

    /// The videos that belong to the import although no JSON file has taken them.
    func rest(filling gaps: [TakeoutLayout.Gap]) -> [ServiceShot.Member] {
        videos.filter { !$0.isTaken }.compactMap { video in
            let isDescribed =
                describedDates[video.name.original.folded] != nil && video.name.partNumber <= highestPartNumber
            if isDescribed || gaps.contains(where: { fills($0, with: video) }) {
                return ServiceShot.Member(file: video.file, name: video.name.original)
            }
            return video.isAskedFor ? ServiceShot.Member(file: video.file, name: video.file.name) : nil
        }
    }

    private func fills(_ gap: TakeoutLayout.Gap, with video: Video) -> Bool {
        video.name.partNumber == gap.number && video.file.path.parent == gap.path.parent
    }
}
