import Photos
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosRemote
import PhotosTestSupport
import Testing

@Suite struct CloudRequestTests {
    enum Kind: CaseIterable { case image, data, video, export, live, resource, input }

    /// One request of any kind.
    struct Probe: Sendable {
        let fractions = Locked<[Double]>([])
        /// For each final call: `done`, or the error's code.
        let finals = Locked<[String]>([])
        let messages = Locked<[String]>([])
        let cancel = Locked<() -> Void>({})

        func outcome() async throws -> String {
            try await eventually { !finals.current.isEmpty }
            try await Task.sleep(for: .milliseconds(30))
            return finals.current.joined(separator: " ")
        }

        func finish(_ hasValue: Bool, _ error: Any?, isInCloud: Any?) {
            let error = error as? PHPhotosError
            #expect((isInCloud as? Bool == true) == (error?.code == .networkAccessRequired))
            #expect(hasValue == (error == nil))
            messages.withLock { $0.append(error?.localizedDescription ?? "") }
            finals.withLock { $0.append(error.map { String($0.code.rawValue) } ?? "done") }
        }

        func finish(_ hasValue: Bool, _ info: [AnyHashable: Any]?) {
            guard info?[PHImageResultIsDegradedKey] as? Bool != true else { return }
            finish(hasValue, info?[PHImageErrorKey], isInCloud: info?[PHImageResultIsInCloudKey])
        }
    }

    let cloud: CloudLibrary
    var media: MediaLibrary { cloud.media }

    init() throws { cloud = try CloudLibrary() }

    func asset(for kind: Kind) async throws -> PHAsset {
        switch kind {
        case .video, .export: try await cloud.evicted(media.add([Quadrants.writeVideo("a.mov", in: media.scratch)])[0])
        case .live: try await cloud.evicted(livePhoto())
        default: try await cloud.evicted(media.photo())
        }
    }

    func livePhoto() throws -> PHAsset {
        let asset = try media.photo()
        try media.attach(Quadrants.writeVideo("IMG_1.mov", in: media.scratch), to: asset, as: .pairedVideo)
        return asset
    }

    func request(_ kind: Kind, _ asset: PHAsset, network: Bool = true, stops: Bool = false) -> Probe {
        let probe = Probe()
        let manager = media.manager
        func note(_ fraction: Double) {
            #expect(!Thread.isMainThread && probe.finals.current.isEmpty)
            probe.fractions.withLock { $0.append(fraction) }
        }
        let progress: PHAssetImageProgressHandler = { fraction, _, stop, _ in
            note(fraction)
            stop.pointee = ObjCBool(stops)
        }
        let image = PHImageRequestOptions()
        let video = PHVideoRequestOptions()
        let live = PHLivePhotoRequestOptions()
        image.isNetworkAccessAllowed = network
        image.progressHandler = progress
        video.isNetworkAccessAllowed = network
        video.progressHandler = progress
        live.isNetworkAccessAllowed = network
        live.progressHandler = progress
        var id = PHInvalidImageRequestID
        probe.cancel.withLock { $0 = { manager.cancelImageRequest(id) } }
        switch kind {
        case .image:
            id = manager.requestImage(for: asset, targetSize: square(600), contentMode: .aspectFit, options: image) {
                probe.finish($0?.size.width == 600, $1)
            }
        case .data:
            id = manager.requestImageDataAndOrientation(for: asset, options: image) { data, _, _, info in
                probe.finish(data == (try? Data(contentsOf: cloud.remoteCopy(of: asset))) && data != nil, info)
            }
        case .video:
            id = manager.requestAVAsset(forVideo: asset, options: video) {
                probe.finish($0?.tracks.isEmpty == false, $2)
            }
        case .export:
            let preset = AVAssetExportPresetPassthrough
            id = manager.requestExportSession(forVideo: asset, options: video, exportPreset: preset) {
                probe.finish($0 != nil, $1)
            }
        case .live:
            id = manager.requestLivePhoto(for: asset, targetSize: square(100), contentMode: .aspectFit, options: live) {
                probe.finish($0?.videoURL.flatMap { try? Data(contentsOf: $0) } != nil, $1)
            }
        case .resource:
            let options = PHAssetResourceRequestOptions()
            let resource = PHAssetResource.assetResources(for: asset)[0]
            options.isNetworkAccessAllowed = network
            options.progressHandler = note
            var count = 0
            id = PHAssetResourceManager.default().requestData(for: resource, options: options) {
                count += $0.count
            } completionHandler: {
                probe.finish(count == resource.dataSize, $0, isInCloud: !network)
            }
            probe.cancel.withLock { $0 = { PHAssetResourceManager.default().cancelDataRequest(id) } }
        case .input:
            let options = PHContentEditingInputRequestOptions()
            options.isNetworkAccessAllowed = network
            options.progressHandler = { progress($0, nil, $1, nil) }
            let id = asset.requestContentEditingInput(with: options) {
                probe.finish(
                    $0?.fullSizeImageURL != nil, $1[PHContentEditingInputErrorKey],
                    isInCloud: $1[PHContentEditingInputResultIsInCloudKey])
            }
            probe.cancel.withLock { $0 = { asset.cancelContentEditingInputRequest(id) } }
        }
        return probe
    }

    @Test(.bug("https://github.com/mikaoj/BSImagePicker/issues/335"), arguments: Kind.allCases) func everyKindOfRequest(
        kind: Kind
    ) async throws {
        let asset = try await asset(for: kind)
        #expect(try await request(kind, asset, network: false).outcome() == "3164")

        let remote = media.scratch.path / "remote"
        let away = media.scratch.path / "away"
        try FileSystem().rename(remote, to: away)
        let failed = request(kind, asset)
        #expect(try await failed.outcome() == "3169" && failed.messages.current[0].contains("is its disk mounted?"))
        try FileSystem().rename(away, to: remote)
        #expect(cloud.reads.current.isEmpty)

        let gate = cloud.hold()
        let cancelled = request(kind, asset)
        try await eventually { cancelled.fractions.current.contains { $0 > 0 } }
        cancelled.cancel.current()
        #expect(try await cancelled.outcome() == "3072")
        if kind != .resource { #expect(try await request(kind, asset, stops: true).outcome() == "3072") }
        gate.leave()

        let whole = request(kind, asset)
        #expect(try await whole.outcome() == "done")
        let fractions = whole.fractions.current
        #expect(fractions.first == 0 && fractions.last == 1 && fractions == fractions.sorted())
        #expect(cloud.locations([asset]).allSatisfy { $0 == .managed })

        let local = request(kind, asset)
        #expect(try await local.outcome() == "done" && local.fractions.current == (kind == .input ? [1] : []))
    }

    @Test func theDegradedImageComesFirstAndSmallSizesNeedNoDownload() async throws {
        let asset = try await asset(for: .image)
        #expect(await media.calls(asset, square(600)).history == "inline 320x240 degraded, queue nil cloud 3164")
        #expect(await media.calls(asset, square(100)) { $0.isNetworkAccessAllowed = true }.last?.error == nil)
        #expect(cloud.reads.current.isEmpty)
        let calls = await media.calls(asset, square(600)) {
            $0.isNetworkAccessAllowed = true
            $0.isSynchronous = true
        }
        #expect(calls.history == "inline 600x450" && cloud.reads.current == [0])
    }

    @Test func requestsShareOneDownloadThatOutlivesACancel() async throws {
        let asset = try await asset(for: .image)
        let gate = cloud.hold()
        let probes = [Kind.data, .image, .resource, .input, .data].map { request($0, asset) }
        try await eventually { probes.allSatisfy { !$0.fractions.current.isEmpty } }
        probes[0].cancel.current()
        #expect(try await probes[0].outcome() == "3072")
        gate.leave()
        for probe in probes.dropFirst() { #expect(try await probe.outcome() == "done") }
        #expect(cloud.reads.current == [0])
    }

    /// A second engine shares only the files, as another process does.
    @Test(arguments: [false, true]) func anotherProcessResumesACutDownload(isPartDamaged: Bool) async throws {
        let asset = try await asset(for: .data)
        cloud.before.withLock { $0 = { if $0 == 1500 { throw StoreError(.offline, "the line was cut") } } }
        let cut = request(.data, asset)
        #expect(try await cut.outcome() == "3169" && cut.messages.current[0].contains("IMG_1.jpg: the line was cut"))
        cloud.before.withLock { $0 = { _ in } }
        let part = media.engine.layout.cache / "downloads/\(try media.blob(of: asset).hash)"
        if isPartDamaged { try Data(count: 1500).write(to: part.url) }

        let other = try Library(root: media.engine.layout.root)
        try cloud.watch(other)
        let resource = try other.read { try $0.resources(of: asset.record.id)[0] }
        let file = try other.renditions().resourceFiles.open(resource, allowsNetwork: true)
        #expect(try file.readAll() == Data(contentsOf: media.scratch.url("IMG_1.jpg")))
        #expect(cloud.reads.current == [0, 1500] + (isPartDamaged ? [0] : []) && !other.files.exists(part))
    }

    @Test func aSecondProcessWaitsForTheFirstOnesDownload() async throws {
        let asset = try await asset(for: .data)
        let gate = cloud.hold()
        let first = request(.data, asset)
        try await eventually { first.fractions.current.contains { $0 > 0 } }
        let other = try Library(root: media.engine.layout.root)
        try cloud.watch(other)
        let seen = Locked(0)
        let outcomes = Locked<[PhotoError?]>([])
        let resource = try other.read { try $0.resources(of: asset.record.id)[0] }
        _ = try other.renditions().resourceFiles.downloads.start(resource) { bytes in
            seen.withLock { $0 = bytes }
        } completion: { error in
            outcomes.withLock { $0.append(error) }
        }
        try await eventually { seen.current > 0 }
        gate.leave()
        try await eventually { !outcomes.current.isEmpty }
        #expect(try await first.outcome() == "done" && outcomes.current == [nil] && cloud.reads.current == [0])
    }

    @Test func finishedRequestsLetGoOfTheirFiles() async throws {
        let asset = try await asset(for: .image)
        for kind in [Kind.image, .data, .resource] {
            #expect(try await request(kind, asset).outcome() == "done")
            try await cloud.optimize(keeping: 0) { cloud.locations([asset]) == [.remote] }
        }
        #expect(cloud.reads.current == [0, 0, 0])
    }

    @Test func theCacheMayGoDuringADownload() async throws {
        let asset = try await asset(for: .data)
        let cache = media.engine.layout.cache
        cloud.before.withLock { $0 = { if $0 == 500 { try FileSystem().removeTree(cache / "downloads") } } }
        #expect(try await request(.data, asset).outcome() == "done")
    }

    @Test func aCorruptObjectIsNeverUsed() async throws {
        let asset = try await asset(for: .data)
        var bytes = try Data(contentsOf: cloud.remoteCopy(of: asset))
        bytes[1000] ^= 1
        try bytes.write(to: cloud.remoteCopy(of: asset))
        let probe = request(.image, asset)
        #expect(try await probe.outcome() == "3169" && probe.messages.current[0].contains("is damaged"))
        #expect(cloud.locations([asset]) == [.remote] && !probe.fractions.current.contains(1))
    }
}
