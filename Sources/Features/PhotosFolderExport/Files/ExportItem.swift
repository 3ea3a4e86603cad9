import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// One file that an export wants of an asset.
struct ExportItem {
    enum Content {
        case bytes(ResourceRecord)
        case converted(ResourceRecord, by: any VideoConverter)
        case jpeg(by: any StillConverter)
        case sidecar(Data)
    }

    let content: Content
    /// What follows the asset's stem, such as `_edited.jpg`.
    var ending: String
    /// Changes whenever the file's bytes would. Nil when the library has never had them.
    private(set) var identity: String?
    /// What it is to an import of the folder. Nil for a sidecar.
    var resource: ExportManifest.Resource?

    private(set) var erasesLocation = false

    var role: ResourceRole? { resource.flatMap { ResourceRole(rawValue: $0.type) } }

    /// The same file with its location erased. An edit's recipe has no location, and stays as it is.
    var withoutLocation: ExportItem {
        guard !erasesLocation, resource != nil, role != .adjustmentData else { return self }
        var item = self
        item.erasesLocation = true
        item.identity = identity.map { $0 + " no-location" }
        return item
    }

    /// The files that the options ask for, and the asset as those files show it.
    ///
    /// - Parameters:
    ///   - people: The names of the people whose albums have the asset.
    ///   - hasStaleLocation: Whether a file states a position that its asset no longer has.
    static func all(
        of record: AssetRecord, resources: [ResourceRecord], people: [String], options: ExportOptions,
        hasStaleLocation: (ResourceRecord) -> Bool = { _ in false }
    ) throws -> (items: [ExportItem], metadata: ExportedMetadata) {
        var asset = record
        if options.omitsLocations { asset.location = nil }
        let files = AssetFiles(resources, traits: asset.traits)
        var items = resources.map { ExportItem($0, as: $0.role, in: asset) }
        var isPartial = options.version != .all
        if let converter = options.videoConverter,
            let video = files.video(options.version == .original ? .original : .current)
        {
            items = [try ExportItem(converting: video, with: converter, in: asset)]
            isPartial = true
        } else if let converter = options.stillConverter, asset.mediaType == .image,
            let still = files.picture(options.version == .original ? .unadjusted : .current)
        {
            items = [ExportItem(converting: still, with: converter, in: asset)]
            isPartial = true
        } else if options.version == .current, let edit = EditBase(current: files), !edit.main.role.isOriginal {
            items = [ExportItem(edit.main, as: asset.mediaType == .video ? .video : .photo, in: asset)]
            items += [edit.pairedVideo].compactMap(\.self).map { ExportItem($0, as: .pairedVideo, in: asset) }
        } else if isPartial {
            items = zip(items, resources).filter(\.1.role.isOriginal).map(\.0)
        }
        items = items.map { item in
            if case .bytes(let file) = item.content, hasStaleLocation(file) { return item.withoutLocation }
            return options.omitsLocations ? item.withoutLocation : item
        }

        // A face's region is one of the original, and would be wrong in an edit or in a converted file.
        let showsOriginal = items.contains { if case .bytes(let file) = $0.content { file.role.isMain } else { false } }
        if !showsOriginal { asset.people = asset.people.compactMap { PersonTag(name: $0.name) }.distinct }
        let shown = isPartial ? describe(asset, asShownBy: items) : asset
        if options.writesSidecars, items.contains(where: { $0.identity != nil }) {
            let data = XMPSidecar.data(for: asset, original: resources.first(where: \.role.isMain), people: people)
            items.append(
                ExportItem(content: .sidecar(data), ending: ".xmp", identity: try SHA256.hash(data).description))
        }
        var seen = Set<String>()
        for index in items.indices where !seen.insert(items[index].ending.lowercased()).inserted {
            items[index].ending = "_\(index)" + items[index].ending
        }
        return (items, ExportedMetadata(shown))
    }

    /// The asset as it would be if it had only these files, which is what importing the export will make of it.
    private static func describe(_ asset: AssetRecord, asShownBy items: [ExportItem]) -> AssetRecord {
        var shown = asset
        guard let main = items.first?.resource else { return shown }
        let roles = items.compactMap(\.role)
        shown.adjustment = nil
        shown.filename = main.filename
        shown.contentType = main.contentType
        if main.width > 0 { shown.size = PixelSize(width: main.width, height: main.height) }
        if shown.mediaType == .video { shown.duration = main.duration }
        if roles.contains(.pairedVideo) { shown.subtypes.insert(.live) } else { shown.subtypes.remove(.live) }
        if !roles.contains(.alternatePhoto), FileFormat(uti: main.contentType)?.isRAW != true {
            shown.traits.subtract([.raw, .prefersRAW])
        }
        return shown
    }
}

extension ExportItem {
    /// Makes the item for one resource. Its name gets an ending by which an import of a plain folder can join the
    /// asset's files again.
    fileprivate init(_ source: ResourceRecord, as role: ResourceRole, in asset: AssetRecord) {
        let own = FileName(source.filename).fileExtension
        let suffix = own.isEmpty || own.utf8.count > 12 ? FileFormat(uti: source.contentType)?.preferredExtension : own
        let dotted = suffix.map { "." + NameTemplate.component($0) } ?? ""
        let ending =
            switch source.role {
            case .adjustmentData: source.isCamerasRecipe ? "_O.AAE" : ".AAE"
            case .fullSizePhoto, .fullSizeVideo, .fullSizePairedVideo: "_edited" + dotted
            case .adjustmentBasePhoto, .adjustmentBaseVideo, .adjustmentBasePairedVideo: "_base" + dotted
            case .photoProxy: "_proxy" + dotted
            default: dotted
            }
        self.init(
            content: .bytes(source), ending: ending, identity: source.blob?.hash.description,
            resource: ExportManifest.Resource(
                type: role.rawValue,
                filename: role == source.role ? source.filename : FileName(asset.filename).stem + dotted,
                contentType: source.contentType, width: source.size.width, height: source.size.height,
                duration: source.duration))
    }

    fileprivate init(converting video: ResourceRecord, with converter: any VideoConverter, in asset: AssetRecord) throws
    {
        let format = converter.format
        var converted = video
        converted.filename = "\(FileName(asset.filename).stem).\(format.preferredExtension)"
        converted.contentType = format.uti
        converted.role = .video
        let plain = ExportItem(converted, as: .video, in: asset)
        // The date and the place are written into it.
        let stamp = [
            asset.captureDate?.instant.timeIntervalSince1970, asset.location?.latitude, asset.location?.longitude,
        ]
        .map { $0.map(String.init(describing:)) ?? "-" }
        self.init(
            content: .converted(video, by: converter), ending: plain.ending,
            identity: plain.identity.map { ([$0, converter.preset] + stamp).joined(separator: " ") },
            resource: plain.resource)
    }

    fileprivate init(converting still: ResourceRecord, with converter: any StillConverter, in asset: AssetRecord) {
        var converted = still
        converted.filename = "\(FileName(asset.filename).stem).jpg"
        converted.contentType = FileFormat.jpeg.uti
        converted.role = .photo
        if let side = converter.longestSide {
            converted.size = still.size.fitting(PixelSize(width: side, height: side))
        }
        let plain = ExportItem(converted, as: .photo, in: asset)
        // These are written into it.
        let stated = [
            asset.captureDate?.localText, asset.location.map { "\($0.latitude),\($0.longitude)" }, asset.caption,
        ]
        let digest = try? SHA256.hash(Data(stated.map { $0 ?? "-" }.joined(separator: " ").utf8))
        let settings = "jpeg \(converter.longestSide ?? 0) \(digest?.description.prefix(16) ?? "")"
        self.init(
            content: .jpeg(by: converter), ending: plain.ending, identity: plain.identity.map { "\($0) \(settings)" },
            resource: plain.resource)
    }
}
