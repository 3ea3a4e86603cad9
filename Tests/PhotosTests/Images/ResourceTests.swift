import PhotosCore
import PhotosTestSupport
import Testing

@testable import Photos

@Suite struct ResourceTests {
    let media: MediaLibrary
    let manager = PHAssetResourceManager.default()

    init() throws { media = try MediaLibrary() }

    /// A JPEG followed by enough noise to take several chunks.
    func large() throws -> (asset: PHAsset, resource: PHAssetResource, bytes: Data) {
        let bytes =
            try Data(contentsOf: Quadrants.write("small.jpg", in: media.scratch, width: 64, height: 48))
            + Data(repeating: 7, count: 3_500_000)
        let asset = try media.add([media.scratch.write("IMG_7.JPG", bytes)])[0]
        return (asset, try #require(PHAssetResource.assetResources(for: asset).first), bytes)
    }

    func stream(_ resource: PHAssetResource, cancelling: Bool = false) async -> (chunks: [Data], error: PHPhotosError?)
    {
        let chunks = Locked<[Data]>([])
        let id = Locked(PHInvalidAssetResourceDataRequestID)
        let error = await withCheckedContinuation { continuation in
            id.withLock {
                $0 = manager.requestData(for: resource, options: nil) { chunk in
                    chunks.withLock { $0.append(chunk) }
                    if cancelling { manager.cancelDataRequest(id.current) }
                } completionHandler: {
                    continuation.resume(returning: $0 as? PHPhotosError)
                }
            }
        }
        return (chunks.current, error)
    }

    @Test func aResourceDescribesItsFile() throws {
        let (asset, resource, bytes) = try large()
        #expect((resource.type, resource.originalFilename, resource.contentType) == (.photo, "IMG_7.JPG", .jpeg))
        #expect(
            (resource.pixelWidth, resource.pixelHeight, resource.assetLocalIdentifier) == (
                64, 48, asset.localIdentifier
            ))
        let size = resource.value(forKey: "fileSize")
        #expect(
            size as? Int == bytes.count && size as? Int64 == Int64(bytes.count)
                && size as? CGFloat == CGFloat(bytes.count))
        #expect(
            try resource.sha256 == String(Tool.run("sha256sum", [media.scratch.url("IMG_7.JPG").path]).text.prefix(64)))
        #expect(resource.location == .managed && resource.value(forKey: "locallyAvailable") as? Bool == true)

        try media.attach(media.scratch.url("small.jpg"), to: asset, as: .fullSizePhoto)
        let both = PHAssetResource.assetResources(for: asset)
        #expect(
            both.map(\.type) == [.photo, .fullSizePhoto]
                && both.map { $0.value(forKey: "isCurrent") as? Bool } == [false, true])
        try FileManager.default.removeItem(at: media.original(of: asset))
        #expect(resource.location == .missing)
    }

    @Test func dataComesInChunksUntilCancelled() async throws {
        let (_, resource, bytes) = try large()
        let whole = await stream(resource)
        #expect(whole.error == nil && whole.chunks.count > 2 && whole.chunks.reduce(Data(), +) == bytes)
        let cut = await stream(resource, cancelling: true)
        #expect(cut.error?.code == .userCancelled && cut.chunks.count == 1)
    }

    @Test func writingNeverReplacesAFile() async throws {
        let (_, resource, bytes) = try large()
        try await manager.writeData(for: resource, toFile: media.scratch.url("copy.jpg"), options: nil)
        #expect(try Data(contentsOf: media.scratch.url("copy.jpg")) == bytes)
        let taken = try media.scratch.write("taken.jpg", [1, 2, 3])
        for url in [taken, media.scratch.url("absent/copy.jpg")] {
            let error = await #expect(throws: PHPhotosError.self) {
                try await manager.writeData(for: resource, toFile: url, options: nil)
            }
            #expect(error?.localizedDescription.contains(url.path) == true)
        }
        #expect(try Data(contentsOf: taken) == Data([1, 2, 3]))
    }

    @Test func aFullDiskOrAFlippedBitLeavesNoFile() async throws {
        let (asset, resource, _) = try large()
        try FileSystem().makeFolder(media.scratch.path / "out")
        let url = media.scratch.url("out/copy.jpg")
        let writes = Locked(0)
        let filling = FileSystem { operation, _ in
            writes.withLock { count in
                count += operation == .write ? 1 : 0
                return operation == .write && count > 1 ? ENOSPC : nil
            }
        }
        let full = #expect(throws: FileError.self) { try resource.write(to: url, allowsNetwork: false, files: filling) }
        #expect(full?.isDiskFull == true && full?.path == FilePath(url))

        try media.replaceOriginal(of: asset) { $0[2_000_000] ^= 1 }
        let damaged = await #expect(throws: PHPhotosError.self) {
            try await manager.writeData(for: resource, toFile: url, options: nil)
        }
        #expect(damaged?.code == .invalidResource)
        #expect(await stream(resource).error?.code == .invalidResource)
        #expect(try FileSystem().names(in: media.scratch.path / "out").isEmpty)
    }

    @Test func imageDataIsTheOriginalUnderItsOwnName() async throws {
        let asset = try media.photo("Holiday 1.jpg", 96, 64, .right)
        let bytes = try Data(contentsOf: media.scratch.url("Holiday 1.jpg"))
        let url: URL? = await withCheckedContinuation { continuation in
            media.manager.requestImageData(for: asset, options: nil) { data, type, orientation, info in
                #expect(data == bytes && type == "public.jpeg" && orientation == .right)
                #expect((info?["PHImageFileURLKey"] as? NSURL)?.lastPathComponent == "Holiday 1.jpg")
                continuation.resume(returning: info?["PHImageFileURLKey"] as? URL)
            }
        }
        // Some clients move the file away, which must not cost the library its original.
        try FileManager.default.moveItem(at: #require(url), to: media.scratch.url("moved.jpg"))
        #expect(try Data(contentsOf: media.scratch.url("moved.jpg")) == bytes)

        let options = PHImageRequestOptions()
        options.isSynchronous = true
        var result: (Data?, CGImagePropertyOrientation)?
        media.manager.requestImageDataAndOrientation(for: asset, options: options) { data, _, orientation, _ in
            result = (data, orientation)
        }
        #expect(result?.0 == bytes && result?.1.rawValue == 6)
    }

    @Test func aNameStaysInsideTheCache() throws {
        var record = try #require(PHAssetResource.assetResources(for: media.photo()).first).record
        for name in ["../../escape.jpg", "..", String(repeating: "é", count: 300) + ".jpg"] {
            record.filename = name
            let path = try media.engine.renditions().resourceFiles.namedPath(of: record, allowsNetwork: false)
            #expect(try FileSystem().resolve(path).parent.parent == media.engine.layout.cache / "names")
        }
    }
}
