import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine

// Samples are added by the owner, so they work under any authorization. Without a date, each is a minute after the
// last.
extension TestLibrary {
    /// The kinds of asset that one call can make.
    public enum Kind: Sendable, Equatable {
        /// A JPEG.
        case photo
        /// A PNG.
        case screenshot
        /// A still with a movie of one second.
        case livePhoto
        /// A photo with an edit in other colours, whose adjustment data has the format `org.openphotokit.testing`.
        case editedPhoto
        /// A video of this length.
        case video(seconds: Double)
        /// A video of 240 frames a second.
        case slowMotion(seconds: Double)

        /// A video of one second.
        public static let video = Kind.video(seconds: 1)
        /// Slow motion of half a second.
        public static let slowMotion = Kind.slowMotion(seconds: 0.5)
    }

    /// The size of a sample unless another is given.
    public static let sampleSize = CGSize(width: 640, height: 480)

    /// Adds one asset with real files. Its picture has four quarters: red and green above, blue and yellow below.
    @discardableResult
    public func add(
        _ kind: Kind = .photo, date: Date? = nil, location: CLLocation? = nil, size: CGSize = sampleSize,
        isFavorite: Bool = false, isHidden: Bool = false, source: PHAssetSourceType = .typeUserLibrary
    ) throws -> PHAsset {
        let sample = nextSample(date: date, location: location, size: size)
        return try store(sample, files(of: kind, sample)) { record in
            record.isFavorite = isFavorite
            record.isHidden = isHidden
            record.source = AssetSource(rawValue: Int(source.rawValue)) ?? .userLibrary
            if kind == .screenshot { record.subtypes.insert(.screenshot) }
            if kind == .livePhoto { record.subtypes.insert(.live) }
            if kind == .editedPhoto { record.adjustment = Self.recipe.adjustment(madeAt: sample.date) }
        }
    }

    /// Adds a burst, a tenth of a second apart, and returns every shot. The first represents it.
    @discardableResult
    public func addBurst(count: Int = 5, date: Date? = nil, location: CLLocation? = nil, size: CGSize = sampleSize)
        throws -> [PHAsset]
    {
        let identifier = UUID().uuidString
        let start = date ?? nextSample(date: nil, location: nil, size: size).date
        return try (0..<max(0, count)).map { shot in
            let sample = nextSample(date: start + Double(shot) / 10, location: location, size: size)
            return try store(sample, [(.photo, "JPG", sample.picture(appleNote: ["11": identifier]))]) {
                $0.burstIdentifier = identifier
            }
        }
    }

    /// Adds many photos in one change, `interval` seconds apart. They share one file, so 100,000 take no more disk.
    public func addPhotos(
        count: Int, startingAt date: Date? = nil, interval: TimeInterval = 60, location: CLLocation? = nil,
        size: CGSize = sampleSize
    ) throws {
        guard count > 0 else { return }
        let sample = nextSample(date: date, location: location, size: size, count: count)
        let intake = try Intake(engine)
        let media = try prepare(sample.picture(), named: "IMG.JPG", with: intake)
        try intake.commit([media.file]) { batch in
            var resource = try batch.resource(for: media, role: .photo)
            for index in 0..<count {
                var record = media.assetRecord(addedAt: batch.transaction.date)
                record.filename = Self.name(sample.number + index, "JPG")
                record.captureDate?.instant = sample.date + Double(index) * interval
                resource.filename = record.filename
                try batch.transaction.add(resource, to: batch.transaction.insert(record).id)
            }
        }
    }

    /// Adds an album of any subtype from `albumRegular` to `albumCloudShared`. Smart albums fill themselves.
    @discardableResult
    public func addAlbum(
        _ title: String, _ assets: [PHAsset] = [], subtype: PHAssetCollectionSubtype = .albumRegular,
        in folder: PHCollectionList? = nil
    ) throws -> PHAssetCollection {
        guard subtype.rawValue <= PHAssetCollectionSubtype.albumCloudShared.rawValue else {
            throw PHPhotosError(.changeNotSupported, "a smart album fills itself: add assets of its kind")
        }
        return try addCollection(
            CollectionRecord(kind: .album, subtype: subtype.rawValue, title: title), in: folder, members: assets)
    }

    /// Adds a folder, for albums to go in.
    @discardableResult
    public func addFolder(_ title: String, in folder: PHCollectionList? = nil) throws -> PHCollectionList {
        try addCollection(
            CollectionRecord(kind: .folder, subtype: CollectionRecord.regularFolder, title: title), in: folder,
            members: [])
    }

    private func addCollection<Made: PHCollection>(
        _ record: CollectionRecord, in folder: PHCollectionList?, members: [PHAsset]
    ) throws -> Made {
        let id = try engine.write { transaction in
            var record = record
            record.parent = folder?.record.id
            let id = try transaction.insert(record).id
            try transaction.append(members.map(\.record.id), toAlbum: id)
            return id
        }
        let made = try engine.read { reader in
            try reader.collection(id).map { PHCollection.make($0, library: library, at: try reader.snapshot()) }
        }
        guard let made = made as? Made else {
            throw PHPhotosError(.identifierNotFound, "the new collection has been deleted already")
        }
        return made
    }

    private typealias SampleFile = (role: ResourceRole, suffix: String, bytes: Data)

    private static let recipe = EditRecipe(
        formatIdentifier: "org.openphotokit.testing", formatVersion: "1", data: Data("turn".utf8))
    /// Noon on 1 January 2024, in UTC.
    private static let firstDate = Date(timeIntervalSince1970: 1_704_110_400)

    private static func name(_ number: Int, _ suffix: String) -> String {
        String(format: "IMG_%04ld.", number) + suffix
    }

    private func nextSample(date: Date?, location: CLLocation?, size: CGSize, count: Int = 1) -> Sample {
        let number = sampleCount.withLock { last in
            defer { last += count }
            return last + 1
        }
        return Sample(
            number: number, size: size, date: date ?? Self.firstDate + 60 * Double(number), location: location)
    }

    /// Makes the files of a sample of this kind, the main one first.
    private func files(of kind: Kind, _ sample: Sample) throws -> [SampleFile] {
        switch kind {
        case .photo: return [(.photo, "JPG", try sample.picture())]
        case .screenshot: return [(.photo, "PNG", try sample.picture(as: .png))]
        case .video(let seconds):
            return [(.video, "MOV", try sample.movie(seconds: seconds, frameRate: 30, in: folder))]
        case .slowMotion(let seconds):
            return [(.video, "MOV", try sample.movie(seconds: seconds, frameRate: 240, in: folder))]
        case .editedPhoto:
            return [
                (.photo, "JPG", try sample.picture()), (.fullSizePhoto, "JPG", try sample.picture(turns: 1)),
                (.adjustmentData, "plist", try Self.recipe.plist()),
            ]
        case .livePhoto:
            let identifier = UUID().uuidString
            return [
                (.photo, "JPG", try sample.picture(appleNote: ["17": identifier])),
                (
                    .pairedVideo, "MOV",
                    try sample.movie(seconds: 1, frameRate: 15, contentIdentifier: identifier, in: folder)
                ),
            ]
        }
    }

    private func prepare(_ bytes: Data, named name: String, with intake: Intake) throws -> IncomingMedia {
        let media = try intake.examine(intake.stage(bytes, name: name))
        try engine.renditions().thumbnails.make(from: media.file.open(), hash: media.file.hash)
        return media
    }

    private func store(_ sample: Sample, _ files: [SampleFile], adjust: (inout AssetRecord) -> Void) throws -> PHAsset {
        let intake = try Intake(engine)
        let media = try files.filter { $0.role != .adjustmentData }.map {
            (role: $0.role, media: try prepare($0.bytes, named: Self.name(sample.number, $0.suffix), with: intake))
        }
        let recipes = try files.filter { $0.role == .adjustmentData }.map {
            try intake.stage($0.bytes, name: EditRecipe.filename)
        }
        let id = try intake.commit(media.map(\.media.file) + recipes) { batch in
            let id = try batch.addAsset(media[0].media) { record in
                // A file holds these less exactly than they were given.
                record.captureDate?.instant = sample.date
                record.location = sample.location?.place
                adjust(&record)
            }.id
            for (role, media) in media.dropFirst() {
                try batch.transaction.add(batch.resource(for: media, role: role), to: id)
            }
            for recipe in recipes {
                try batch.transaction.add(
                    batch.resource(for: recipe, role: .adjustmentData, contentType: EditRecipe.contentType), to: id)
            }
            return id
        }
        guard let record = try engine.read({ try $0.asset(id) }) else {
            throw PHPhotosError(.identifierNotFound, "the new asset has been deleted already")
        }
        return PHAsset(record, library: library)
    }
}
