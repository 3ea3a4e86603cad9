import Foundation
import PhotosCatalog
import PhotosCore
import PhotosFormats

extension IntakeBatch {
    /// Gives a file to every asset that was imported without it, and returns the first.
    package func fillMissingOriginals(with media: IncomingMedia) throws -> AssetRecord? {
        var completed: [AssetRecord] = []
        let name = media.file.name
        let size = media.file.byteCount
        for asset in try transaction.assets(lackingFileNamed: name, or: media.placeholderName, orSized: size) {
            let gaps = try transaction.resources(of: asset.id).filter { $0.blob == nil }
            guard let gap = gaps.first(where: { media.fits($0, of: asset) }) else { continue }
            completed.append(try fill(gap, of: asset, with: media))
        }
        return completed.first
    }

    /// Gives an asset that lacks its originals the files of an earlier asset, if those files were imported before it.
    /// The two assets then share them.
    ///
    /// - Returns: The roles that were filled.
    package func shareKnownOriginals(for id: AssetID) throws -> [ResourceRole] {
        let gaps = try transaction.resources(of: id).filter { $0.blob == nil }
        guard let asset = try transaction.asset(id), asset.dataSize > 0,
            let main = gaps.first(where: \.role.isMain)
        else { return [] }
        for donor in try transaction.assets(sized: asset.dataSize, preferringName: main.filename) {
            guard let format = FileFormat(uti: donor.contentType),
                FileSimilarity(of: [donor.filename], donor.captureDate, to: main, of: asset).indicatesSameFile(
                    ofEqualSizeIn: format),
                case let held = try transaction.resources(of: donor.id).filter({ $0.blob != nil }),
                held.contains(where: { $0.role == main.role })
            else { continue }
            return try gaps.compactMap { gap in
                guard let file = held.first(where: { $0.role == gap.role }) else { return nil }
                let found = ResourceRecord(
                    role: gap.role, filename: gap.role == .alternatePhoto ? file.filename : gap.filename,
                    contentType: file.contentType, size: file.size, orientation: file.orientation,
                    duration: file.duration, blob: file.blob)
                try put(found, in: gap, of: id) { record in
                    record.contentIdentifier = record.contentIdentifier ?? donor.contentIdentifier
                    record.captureDate = record.captureDate ?? donor.captureDate
                    if record.camera == Camera() { record.camera = donor.camera }
                }
                return gap.role
            }
        }
        return []
    }

    /// Puts a file in the place of a resource that has no bytes. What a person can change stays as it is.
    @discardableResult
    package func fill(_ gap: ResourceRecord, of asset: AssetRecord, with media: IncomingMedia) throws -> AssetRecord {
        var found = try resource(for: media, role: gap.role)
        if gap.filename != media.placeholderName || gap.role != .alternatePhoto { found.filename = gap.filename }
        return try put(found, in: gap, of: asset.id) { record in
            record.dataSize = media.file.byteCount
            record.contentIdentifier = record.contentIdentifier ?? media.facts.contentIdentifier
            record.captureDate = record.captureDate ?? media.captureDate
            if record.camera == Camera() { record.camera = media.facts.camera }
        }
    }

    /// Replaces a resource that has no bytes with one that has. `complete` is called if the file is the asset's main
    /// one.
    @discardableResult
    private func put(
        _ found: ResourceRecord, in gap: ResourceRecord, of id: AssetID, complete: (inout AssetRecord) -> Void
    ) throws -> AssetRecord {
        try transaction.remove(gap)
        try transaction.add(found, to: id)
        return try transaction.updateAsset(id) { record in
            record.contentVersion += 1
            guard gap.role.isMain else { return }
            record.contentType = found.contentType
            complete(&record)
            if record.adjustment == nil {
                record.size = found.size
                record.duration = found.duration
            }
        }
    }
}

extension ResourceRecord {
    /// For a missing RAW file, whose real extension an Apple library does not say.
    package static let unknownRAWExtension = "raw"
}

extension IncomingMedia {
    /// The name that a missing resource would have for this file. For a RAW file it has the generic extension.
    fileprivate var placeholderName: String {
        facts.format.isRAW ? "\(FileName(file.name).stem).\(ResourceRecord.unknownRAWExtension)" : file.name
    }

    /// Whether this file is the one that an asset lacks. There is no hash to go by, and names repeat, so two things
    /// must agree, such as the name and the time.
    fileprivate func fits(_ gap: ResourceRecord, of asset: AssetRecord) -> Bool {
        let similarity = FileSimilarity(of: [file.name, placeholderName], captureDate, to: gap, of: asset)
        let hasName = similarity.hasName
        let hasTime = similarity.hasTime
        switch gap.role {
        case mainRole:
            guard asset.dataSize > 0 else { return hasName && hasTime }
            return asset.dataSize == file.byteCount && similarity.indicatesSameFile(ofEqualSizeIn: facts.format)
        case .pairedVideo where facts.mediaType == .video:
            if let own = facts.contentIdentifier, let other = asset.contentIdentifier { return own == other }
            return hasName && hasTime
        case .alternatePhoto where facts.format.isRAW: return hasName && hasTime
        default: return false
        }
    }
}

/// What a file has in common with one that an asset lacks.
private struct FileSimilarity {
    let hasName: Bool
    let hasTime: Bool
    private let areDated: Bool

    init(of names: [String], _ date: CaptureDate?, to gap: ResourceRecord, of asset: AssetRecord) {
        hasName = names.contains { $0.lowercased() == gap.filename.lowercased() || $0.hasPrefix(asset.uuid) }
        let distance = asset.captureDate.flatMap { date?.instant.timeIntervalSince($0.instant) }.map(abs) ?? .infinity
        // One of the two may have a wrong time zone.
        hasTime = distance <= CaptureDate.widestZoneGap && abs(distance.remainder(dividingBy: 900)) <= 5
        areDated = distance.isFinite && date?.source != .fileTime
    }

    /// Whether two files of the same size can be taken for the same file. The size alone is not enough: without
    /// compression, all the files of a camera or a scanner have one size.
    func indicatesSameFile(ofEqualSizeIn format: FileFormat) -> Bool {
        if format.isRAW { return hasName && (hasTime || !areDated) }
        return hasName || (hasTime && ![.tiff, .bmp].contains(format))
    }
}
