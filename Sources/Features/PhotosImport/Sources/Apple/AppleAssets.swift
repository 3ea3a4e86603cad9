import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosExport
import PhotosFormats

/// The assets of an Apple library in their order of addition, read a page at a time. One thread at a time may use it.
final class AppleAssets: IteratorProtocol, @unchecked Sendable {
    typealias Fields = AppleDatabase.Fields

    /// What the tables say of one asset.
    struct Rows {
        let asset: Fields
        let attributes: Fields?
        let resources: [Fields]
    }

    /// By primary key.
    private(set) var uuids: [Int: String] = [:]
    /// Why some assets could not be read.
    private(set) var failure: (any Error)?
    let files: AppleFiles
    private let database: AppleDatabase
    private let now: Date
    private var keys: ArraySlice<Int> = []
    private var page: ArraySlice<CataloguedAsset> = []
    /// By the key of an attributes row.
    private var keywords: [Int: [String]] = [:]

    private static let pageSize = 1000
    private static let assetColumns = """
        ZKIND ZKINDSUBTYPE ZDIRECTORY ZFILENAME ZDATECREATED ZADDEDDATE ZMODIFICATIONDATE ZWIDTH ZHEIGHT ZDURATION \
        ZLATITUDE ZLONGITUDE ZFAVORITE ZHIDDEN ZTRASHEDSTATE ZAVALANCHEUUID ZAVALANCHEPICKTYPE ZMEDIAGROUPUUID \
        ZADJUSTMENTSSTATE|ZHASADJUSTMENTS ZADJUSTMENTTIMESTAMP ZHDRTYPE|ZCUSTOMRENDEREDVALUE ZDEPTHTYPE|ZDEPTHSTATES \
        ZSPATIALTYPE ZPLAYBACKSTYLE ZPLAYBACKVARIATION ZSAVEDASSETTYPE ZCLOUDBATCHPUBLISHDATE ZBUNDLESCOPE \
        ZUNIFORMTYPEIDENTIFIER
        """.components(separatedBy: " ")
    private static let attributeColumns = """
        Z_PK ZORIGINALFILENAME ZORIGINALFILESIZE ZTITLE ZASSETDESCRIPTION ZTIMEZONEOFFSET ZINFERREDTIMEZONEOFFSET \
        ZTIMEZONENAME ZCAMERACAPTUREDEVICE ZORIGINALRESOURCECHOICE ZUNMANAGEDADJUSTMENT ZORIGINALWIDTH \
        ZORIGINALHEIGHT ZORIGINALORIENTATION
        """.components(separatedBy: " ")

    init(_ database: AppleDatabase, root: FilePath, library: Library) throws {
        self.database = database
        now = library.now()
        files = try AppleFiles(root: root, database: database, files: library.files)
        var order = [(added: Double, key: Int)]()
        var seen = Set<String>()
        try database.scan(database.assetTable, ["Z_PK", "ZUUID", "ZADDEDDATE"]) { row in
            guard let key = row.int("Z_PK") else { return }
            var uuid = try String.uuid(stated: row.text("ZUUID") ?? "\(root.name) \(key)")
            while !seen.insert(uuid).inserted { uuid = try .uuid(derivedFrom: uuid) }
            uuids[key] = uuid
            order.append((row.number("ZADDEDDATE") ?? 0, key))
        }
        keys = order.sorted(by: <).map(\.key)[...]

        guard
            let join = database.joinTable(
                "KEYWORDS", of: "AdditionalAssetAttributes", columns: "ASSETATTRIBUTES", "KEYWORDS")
        else { return }
        var titles: [Int?: String] = [:]
        try database.scan("ZKEYWORD", ["Z_PK", "ZTITLE"]) { titles[$0.int("Z_PK")] = $0.text("ZTITLE") }
        try database.scan(join.table, [join.left, join.right]) { row in
            guard let owner = row.int(join.left), let title = titles[row.int(join.right)] else { return }
            keywords[owner, default: []].append(title)
        }
    }

    func next() -> CataloguedAsset? {
        while page.isEmpty, !keys.isEmpty {
            let some = Array(keys.prefix(Self.pageSize))
            keys = keys.dropFirst(some.count)
            // A damaged page of the file should cost as few assets as it can.
            page = ((try? read(some)) ?? some.flatMap(readAlone))[...]
        }
        return page.popFirst()
    }

    private func readAlone(_ key: Int) -> [CataloguedAsset] {
        do { return try read([key]) } catch {
            failure = error
            return []
        }
    }

    private func read(_ keys: [Int]) throws -> [CataloguedAsset] {
        let assets = try database.rows(database.assetTable, Self.assetColumns + ["ZUUID"], by: "Z_PK", among: keys)
        let attributes = try database.rows(
            "ZADDITIONALASSETATTRIBUTES", Self.attributeColumns, by: "ZASSET", among: keys)
        let resources = try database.rows(
            "ZINTERNALRESOURCE", ["ZVERSION", "ZDATASTORESUBTYPE", "ZFILESYSTEMBOOKMARK", "ZFILESYSTEMVOLUME"],
            by: "ZASSET", among: keys)
        let cameras = try database.rows(
            "ZEXTENDEDATTRIBUTES", ["ZCAMERAMAKE", "ZCAMERAMODEL", "ZLENSMODEL"], by: "ZASSET", among: keys)
        func linked(_ table: String, _ names: [String]) throws -> (Fields?) -> Fields? {
            let links = attributes.values.compactMap { $0.first?.int(table) }
            let rows = try database.rows(table, names, by: "Z_PK", among: links)
            return { $0?.int(table).flatMap { rows[$0]?.first } }
        }
        let caption = try linked("ZASSETDESCRIPTION", ["ZLONGDESCRIPTION"])
        let recipe = try linked("ZUNMANAGEDADJUSTMENT", ["ZADJUSTMENTFORMATIDENTIFIER", "ZADJUSTMENTFORMATVERSION"])

        return keys.compactMap { key in
            guard let asset = assets[key]?.first, let uuid = uuids[key] else { return nil }
            let rows = Rows(asset: asset, attributes: attributes[key]?.first, resources: resources[key] ?? [])
            var record = rows.record(uuid: uuid, now: now)
            record.caption = caption(rows.attributes)?.text("ZLONGDESCRIPTION")
            record.keywords = rows.attributes?.int("Z_PK").flatMap { keywords[$0] } ?? []
            if let camera = cameras[key]?.first {
                record.camera = Camera(
                    make: camera.text("ZCAMERAMAKE"), model: camera.text("ZCAMERAMODEL"),
                    lens: camera.text("ZLENSMODEL"))
            }
            if asset.int("ZADJUSTMENTSSTATE") != 0 {
                let stated = recipe(rows.attributes)
                record.adjustment = AssetRecord.Adjustment(
                    formatIdentifier: stated?.text("ZADJUSTMENTFORMATIDENTIFIER")
                        ?? EditRecipe.unknown.formatIdentifier,
                    formatVersion: stated?.text("ZADJUSTMENTFORMATVERSION") ?? EditRecipe.unknown.formatVersion,
                    date: asset.date("ZADJUSTMENTTIMESTAMP") ?? record.modifiedAt)
            }
            let parts = files.parts(of: &record, rows: rows)
            return CataloguedAsset(record: record, parts: parts, dating: rows.dating)
        }
    }
}

extension AppleAssets.Rows {
    fileprivate var dating: CataloguedAsset.Dating {
        let instant = asset.date("ZDATECREATED")
        // The name may be anything, such as `IDT` or `-03`, so the numbers come first.
        let named = instant.flatMap { instant in
            attributes?.text("ZTIMEZONENAME").flatMap(TimeZone.init(identifier:))?.secondsFromGMT(for: instant)
        }
        let offsets = [attributes?.int("ZTIMEZONEOFFSET"), attributes?.int("ZINFERREDTIMEZONEOFFSET"), named]
        let offset = offsets.compactMap(\.self).first { (-18 * 3600...18 * 3600).contains($0) }
        return CataloguedAsset.Dating(instant: instant, offset: offset.map { $0 / 60 * 60 })
    }

    fileprivate func record(uuid: String, now: Date) -> AssetRecord {
        let name = (attributes?.text("ZORIGINALFILENAME") ?? asset.text("ZFILENAME") ?? uuid).asFileName
        let format = [asset.text("ZFILENAME"), name].lazy
            .compactMap { $0.flatMap { FileFormat(fileExtension: FileName($0).fileExtension) } }.first
        let type: MediaType =
            [0: .image, 1: .video, 2: .audio][asset.int("ZKIND") ?? -1] ?? format?.mediaType ?? .image
        var record = AssetRecord(
            uuid: uuid, mediaType: type, filename: name,
            contentType: format?.uti ?? asset.text("ZUNIFORMTYPEIDENTIFIER") ?? "public.data",
            addedAt: asset.date("ZADDEDDATE") ?? now)
        record.modifiedAt = asset.date("ZMODIFICATIONDATE") ?? record.addedAt
        record.size = PixelSize(width: side(asset.int("ZWIDTH")), height: side(asset.int("ZHEIGHT")))
        if type != .image { record.duration = max(0, asset.number("ZDURATION") ?? 0) }
        record.dataSize = max(0, attributes?.int("ZORIGINALFILESIZE") ?? 0)
        // No place is a latitude of -180, which is out of range.
        record.location = Coordinate(statedLatitude: asset.number("ZLATITUDE"), longitude: asset.number("ZLONGITUDE"))
        record.isFavorite = asset.isSet("ZFAVORITE")
        record.isHidden = asset.isSet("ZHIDDEN")
        record.trashedAt = asset.isSet("ZTRASHEDSTATE") ? now : nil
        record.title = attributes?.text("ZTITLE")
        record.contentIdentifier = asset.text("ZMEDIAGROUPUUID")
        if isInSharedAlbum || (1...3).contains(asset.int("ZBUNDLESCOPE") ?? 0) { record.source = .cloudShared }
        if let burst = asset.text("ZAVALANCHEUUID") {
            let pick = asset.int("ZAVALANCHEPICKTYPE") ?? 0
            record.burstIdentifier = burst
            record.isAutoPick = pick & 4 != 0
            record.isUserPick = pick & 8 != 0
            record.representsBurst = pick & 16 != 0
        }
        record.subtypes = subtypes(of: type)
        record.traits = traits
        if format?.isRAW == true { record.traits.insert(.raw) }
        return record
    }

    var isInSharedAlbum: Bool { asset.int("ZSAVEDASSETTYPE") == 4 || asset.number("ZCLOUDBATCHPUBLISHDATE") != nil }

    /// Upright.
    var originalSize: PixelSize {
        let stored = PixelSize(
            width: side(attributes?.int("ZORIGINALWIDTH")), height: side(attributes?.int("ZORIGINALHEIGHT")))
        return attributes?.int("ZORIGINALORIENTATION").flatMap(Orientation.init(rawValue:))?.upright(stored) ?? stored
    }

    private func side(_ length: Int?) -> Int { min(max(0, length ?? 0), 1 << 24) }

    private func subtypes(of type: MediaType) -> MediaSubtypes {
        let kinds: [Int: MediaSubtypes] = [
            1: .panorama, 2: .live, 10: .screenshot, 101: .highFrameRate, 102: .timelapse, 103: .screenRecording,
        ]
        var subtypes = kinds[asset.int("ZKINDSUBTYPE") ?? 0] ?? []
        if type == .image, asset.int("ZHDRTYPE") == 3 { subtypes.insert(.hdr) }
        if type == .image, asset.int("ZHDRTYPE") == 6 { subtypes.insert(.panorama) }
        if asset.isSet("ZDEPTHTYPE") { subtypes.formUnion(type == .video ? [.depthEffect, .cinematic] : .depthEffect) }
        if asset.isSet("ZSPATIALTYPE") { subtypes.insert(.spatial) }
        if asset.int("ZPLAYBACKSTYLE") == 2 { subtypes.insert(.animation) }
        return subtypes
    }

    private var traits: MediaTraits {
        let variations: [Int: MediaTraits] = [1: .looping, 2: .bouncing, 3: .longExposure]
        var traits = variations[asset.int("ZPLAYBACKVARIATION") ?? 0] ?? []
        if attributes?.int("ZCAMERACAPTUREDEVICE") == 1 { traits.insert(.selfie) }
        if traits.isDisjoint(with: .longExposure), asset.int("ZKINDSUBTYPE") == 2, asset.int("ZPLAYBACKSTYLE") == 1 {
            traits.insert(.liveDisabled)
        }
        return traits
    }
}
