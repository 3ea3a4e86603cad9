import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

/// A library of imported pictures, with a manager of its own so that nothing is in memory at first.
struct MediaLibrary {
    let scratch: Scratch
    let library: PHPhotoLibrary
    let engine: Library
    var manager = PHCachingImageManager()

    init() throws {
        scratch = try Scratch()
        library = try PHPhotoLibrary(url: scratch.url("library"))
        engine = try library.engine()
        manager.callbackQueue = CallLog.queue()
    }

    var decodeCount: Int { get throws { try engine.renditions().decodeCount } }

    func add(_ urls: [URL]) throws -> [PHAsset] {
        var identifiers: [String] = []
        try PhotoImporter(library: library).run(urls) { identifiers += [$0.assetIdentifier].compactMap(\.self) }
        return try identifiers.map { identifier in
            try #require(
                library.use { PHAsset.fetchAssets(withLocalIdentifiers: [identifier], options: nil).firstObject })
        }
    }

    func photo(_ name: String = "IMG_1.jpg", _ width: Int = 1200, _ height: Int = 900, _ orientation: Orientation = .up)
        throws -> PHAsset
    {
        try add([Quadrants.write(name, in: scratch, width: width, height: height, orientation: orientation)])[0]
    }

    /// Copies of one picture, each with a byte of its own after the end.
    func photos(_ count: Int) throws -> [PHAsset] {
        let bytes = try Data(contentsOf: Quadrants.write("base.jpg", in: scratch, width: 800, height: 600))
        return try add((0..<count).map { try scratch.write("IMG_\($0).jpg", bytes + [UInt8($0)]) })
    }

    /// Gives an asset one more file, as an edit or a pairing does.
    func attach(_ url: URL, to asset: PHAsset, as role: ResourceRole, type: String? = nil) throws {
        let intake = try Intake(engine)
        let media = try intake.examine(intake.stage(FilePath(url)))
        try intake.commit([media.file]) { batch in
            var resource = try batch.resource(for: media, role: role)
            resource.contentType = type ?? resource.contentType
            try batch.transaction.add(resource, to: asset.record.id)
        }
    }

    func blob(of asset: PHAsset) throws -> BlobRecord {
        try #require(engine.read { try $0.resources(of: asset.record.id) }.first?.blob)
    }

    func original(of asset: PHAsset) throws -> URL {
        try #require(blob(of: asset).location.flatMap(engine.layout.path)).url
    }

    func replaceOriginal(of asset: PHAsset, _ change: (inout Data) -> Void) throws {
        var bytes = try Data(contentsOf: original(of: asset))
        change(&bytes)
        try bytes.write(to: original(of: asset), options: .atomic)
    }

    func makeRemote(_ asset: PHAsset) throws {
        let blob = try blob(of: asset)
        let local = try #require(blob.location)
        try engine.write {
            try $0.addBlob(blob.hash, byteCount: blob.byteCount, at: BlobLocation(.remote, "blob"))
            try $0.forget(local, of: blob)
        }
    }

    /// Every call that a request makes of its handler.
    func calls(
        _ asset: PHAsset, _ size: CGSize, _ mode: PHImageContentMode = .aspectFit,
        _ configure: (PHImageRequestOptions) -> Void = { _ in }
    ) async -> [CallLog.Call] {
        let options = PHImageRequestOptions()
        let log = CallLog()
        configure(options)
        let id = log.during {
            manager.requestImage(
                for: asset, targetSize: size, contentMode: mode, options: options, resultHandler: log.record)
        }
        let calls = await log.finish(on: manager.callbackQueue, degradedIsFinal: options.deliveryMode == .fastFormat)
        #expect(id != PHInvalidImageRequestID && calls.allSatisfy { $0.id == id })
        return calls
    }
}

func square(_ side: CGFloat) -> CGSize { CGSize(width: side, height: side) }
