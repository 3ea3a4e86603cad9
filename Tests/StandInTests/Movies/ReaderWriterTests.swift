import Foundation
import PhotosAVFoundation
import PhotosCoreImage
import PhotosTestSupport
import Testing

/// What is written is checked with FFmpeg and ExifTool, which share no code with the writer's tables.
@Suite(.timeLimit(.minutes(5))) struct ReaderWriterTests {
    static let stillImageTime = "mdta/com.apple.quicktime.still-image-time"
    let bgra: [String: Any] = [kCVPixelBufferPixelFormatTypeKey: kCVPixelFormatType_32BGRA]
    let pcm: [String: Any] = [AVFormatIDKey: kAudioFormatLinearPCM]
    let files: CameraFiles

    init() throws { files = try CameraFiles() }

    func h264(_ width: Int = 64, _ height: Int = 48) -> [String: Any] {
        [AVVideoCodecKey: AVVideoCodecType.h264, AVVideoWidthKey: width, AVVideoHeightKey: CGFloat(height)]
    }

    /// Two seconds with reordered frames, and a tone.
    func movie(sound: String = "aac") throws -> URL {
        let url = files.url("in-\(sound).mov")
        let inputs = ["-f", "lavfi", "-i", "testsrc=s=64x48:r=10:d=2", "-f", "lavfi", "-i", "sine=d=2"]
        try Tool.run("ffmpeg", inputs + ["-pix_fmt", "yuv420p", "-bf", "2", "-g", "8", "-c:a", sound, url.path])
        return url
    }

    func samples(of url: URL, _ type: AVMediaType, _ settings: [String: Any]?, range: CMTimeRange? = nil) throws
        -> [CMSampleBuffer]
    {
        let asset = AVURLAsset(url: url)
        let reader = try AVAssetReader(asset: asset)
        let output = AVAssetReaderTrackOutput(
            track: try #require(asset.tracks(withMediaType: type).first), outputSettings: settings)
        reader.add(output)
        reader.timeRange = range ?? reader.timeRange
        reader.startReading()
        let samples = Array(AnyIterator(output.copyNextSampleBuffer))
        if let error = reader.error { throw error }
        #expect(reader.status == .completed)
        return samples
    }

    @discardableResult
    func write(_ tracks: [(AVAssetWriterInput, [CMSampleBuffer])], from start: CMTime = .zero) async throws -> URL {
        let writer = try AVAssetWriter(outputURL: files.url("out.mov"), fileType: .mov)
        for (input, _) in tracks { writer.add(input) }
        writer.startWriting()
        writer.startSession(atSourceTime: start)
        for (input, samples) in tracks { for sample in samples { input.append(sample) } }
        await writer.finishWriting()
        if let error = writer.error { throw error }
        return writer.outputURL
    }

    /// The time and checksum of each decoded frame.
    func frames(of url: URL) throws -> [String] {
        let text = try Tool.run("ffmpeg", ["-i", url.path, "-an", "-enc_time_base", "1:1000", "-f", "framecrc", "-"])
            .text
        return text.split(separator: "\n").filter { !$0.hasPrefix("#") }.map { line in
            let fields = line.split { ", ".contains($0) }
            return "\(fields[2]) \(fields[5])"
        }
    }

    func sound(of url: URL) throws -> Data { try Tool.run("ffmpeg", ["-i", url.path, "-f", "s16le", "-"]).output }

    func probe(_ url: URL, _ entries: String) throws -> [String] {
        try Tool.run("ffprobe", ["-show_entries", entries, "-of", "csv=p=0", url.path]).text.split(separator: "\n").map(
            String.init)
    }

    @Test(arguments: ["aac", "pcm_s16le"]) func passthroughChangesNoFrameAndNoSound(codec: String) async throws {
        let source = try movie(sound: codec)
        let copy = try await write(
            [AVMediaType.video, .audio].map {
                (AVAssetWriterInput(mediaType: $0, outputSettings: nil), try samples(of: source, $0, nil))
            })
        #expect(try frames(of: copy) == frames(of: source) && frames(of: copy).count == 20)
        #expect(try sound(of: copy) == sound(of: source))
        #expect(AVURLAsset(url: copy).duration.seconds == 2)
    }

    @Test func aRangeIsCopiedFromBetweenKeyFrames() async throws {
        let source = try movie()
        let range = CMTimeRange(start: CMTime(value: 11, timescale: 10), duration: CMTime(value: 5, timescale: 10))
        let input = AVAssetWriterInput(mediaType: .video, outputSettings: nil)
        let copy = try await write([(input, samples(of: source, .video, nil, range: range))], from: range.start)
        #expect(try frames(of: copy).map { $0.suffix(8) } == frames(of: source)[11..<16].map { $0.suffix(8) })
        #expect(
            try samples(of: source, .video, bgra, range: range).map(\.presentationTimeStamp.seconds) == [
                1.1, 1.2, 1.3, 1.4, 1.5,
            ])
        #expect(try samples(of: source, .audio, pcm, range: range).reduce(0) { $0 + $1.numSamples } == 22050)
    }

    @Test func anUntaggedHighDefinitionMovieIsReadAsBT709() throws {
        let source = try files.encode("a.mov", from: "nullsrc=s=1280x16:d=0.1,format=yuv420p,geq=lum=144:cb=86:cr=70")
        let frame = try #require(samples(of: source, .video, bgra).first?.imageBuffer)
        CVPixelBufferLockBaseAddress(frame, .readOnly)
        defer { CVPixelBufferUnlockBaseAddress(frame, .readOnly) }
        let pixel = try #require(CVPixelBufferGetBaseAddress(frame)).loadUnaligned(as: SIMD4<UInt8>.self)
        // BT.601 would give a green of 213.
        #expect(abs(Int(pixel[1]) - 189) <= 2)
    }

    @Test func decodedSamplesAreEncodedAgainWithTheirTransform() async throws {
        let source = try Quadrants.writeVideo("q.mov", in: files.scratch)
        let decoded = try samples(of: source, .video, bgra)
        #expect(decoded.first?.imageBuffer.flatMap { CIImage(cvPixelBuffer: $0).rendered }?.quadrants == "RGBY")
        let video = AVAssetWriterInput(mediaType: .video, outputSettings: h264(160, 120))
        video.transform = CGAffineTransform(rotationAngle: .pi / 2)
        let aac: [String: Any] = [
            AVFormatIDKey: kAudioFormatMPEG4AAC, AVSampleRateKey: 48000.0, AVNumberOfChannelsKey: 2,
        ]
        let url = try await write([
            (video, decoded),
            (AVAssetWriterInput(mediaType: .audio, outputSettings: aac), samples(of: source, .audio, pcm)),
        ])
        #expect(
            try probe(url, "stream=codec_name,width,sample_rate,duration").map { $0.prefix(14) } == [
                "h264,160,1.000", "aac,48000,1.00",
            ])
        let shown = try Tool.run(
            "ffmpeg", ["-i", url.path, "-frames:v", "1", "-pix_fmt", "rgba", "-f", "rawvideo", "-"]
        ).output
        #expect(Quadrants.read(shown, width: 120, height: 160) == "BRYG")
    }

    @Test(arguments: [AVVideoCodecType.h264, .hevc]) func framesKeepUnevenTimesBesideAMarkedStill(
        codec: AVVideoCodecType
    ) async throws {
        let writer = try AVAssetWriter(outputURL: files.url("live.mov"), fileType: .mov)
        let video = AVAssetWriterInput(
            mediaType: .video, outputSettings: h264().merging([AVVideoCodecKey: codec]) { $1 })
        let adaptor = AVAssetWriterInputPixelBufferAdaptor(assetWriterInput: video, sourcePixelBufferAttributes: bgra)
        let specification: NSDictionary = [
            kCMMetadataFormatDescriptionMetadataSpecificationKey_Identifier as NSString: Self.stillImageTime,
            kCMMetadataFormatDescriptionMetadataSpecificationKey_DataType as NSString:
                "com.apple.metadata.datatype.int8",
        ]
        var format: CMFormatDescription?
        CMMetadataFormatDescriptionCreateWithMetadataSpecifications(
            allocator: kCFAllocatorDefault, metadataType: kCMMetadataFormatType_Boxed,
            metadataSpecifications: [specification] as CFArray, formatDescriptionOut: &format)
        let marker = AVAssetWriterInputMetadataAdaptor(
            assetWriterInput: AVAssetWriterInput(mediaType: .metadata, outputSettings: nil, sourceFormatHint: format))
        let identifier = AVMutableMetadataItem()
        identifier.identifier = .quickTimeMetadataContentIdentifier
        identifier.value = "ABC" as NSString
        writer.metadata = [identifier]
        writer.add(video)
        writer.add(marker.assetWriterInput)
        #expect(writer.startWriting())
        writer.startSession(atSourceTime: CMTime(value: 10, timescale: 1))

        var buffer: CVPixelBuffer?
        CVPixelBufferPoolCreatePixelBuffer(nil, try #require(adaptor.pixelBufferPool), &buffer)
        for tenths in [100, 101, 105] as [CMTimeValue] {
            #expect(adaptor.append(try #require(buffer), withPresentationTime: CMTime(value: tenths, timescale: 10)))
        }
        let mark = AVMutableMetadataItem()
        mark.identifier = AVMetadataItem.identifier(
            forKey: "com.apple.quicktime.still-image-time", keySpace: .quickTimeMetadata)
        mark.value = -1 as NSNumber
        for tenths in [103, 107] as [CMTimeValue] {
            let range = CMTimeRange(
                start: CMTime(value: tenths, timescale: 10), duration: CMTime(value: 1, timescale: 10))
            #expect(marker.append(AVTimedMetadataGroup(items: [mark], timeRange: range)))
        }
        writer.endSession(atSourceTime: CMTime(value: 11, timescale: 1))
        await writer.finishWriting()

        #expect(writer.status == .completed && AVURLAsset(url: writer.outputURL).duration.seconds == 1)
        #expect(try frames(of: writer.outputURL).map { $0.split(separator: " ")[0] } == ["0", "100", "500"])
        let tags = try Tool.run(
            "exiftool", ["-ee", "-a", "-s3", "-ContentIdentifier", "-StillImageTime", writer.outputURL.path])
        #expect(tags.text == "ABC\n-1\n-1\n")
        let groups = try samples(of: writer.outputURL, .metadata, nil).compactMap(
            AVTimedMetadataGroup.init(sampleBuffer:))
        #expect(groups.map(\.timeRange.start.seconds) == [0.3, 0.4, 0.7])
        #expect(groups.map { $0.items.first?.numberValue } == [-1, nil, -1])
    }

    @Test func aWriterThatFailsOrIsCancelledLeavesNothingAndReplacesNothing() async throws {
        let decoded = try samples(of: movie(), .video, bgra)
        let before = try FileManager.default.contentsOfDirectory(atPath: files.scratch.path.description)
        let backwards = await #expect(throws: AVError.self) {
            try await write([(AVAssetWriterInput(mediaType: .video, outputSettings: h264()), decoded.reversed())])
        }
        #expect(backwards?.description.contains(/out.mov.*no later/) == true)
        await #expect(throws: AVError.self) {
            try await write([(AVAssetWriterInput(mediaType: .video, outputSettings: h264(0, 48)), decoded)])
        }
        await #expect(throws: AVError.self) {
            try await write([(AVAssetWriterInput(mediaType: .video, outputSettings: nil), decoded)])
        }
        let writer = try AVAssetWriter(outputURL: files.url("out.mov"), fileType: .mov)
        let input = AVAssetWriterInput(mediaType: .video, outputSettings: h264())
        writer.add(input)
        writer.startWriting()
        writer.startSession(atSourceTime: .zero)
        #expect(input.append(decoded[0]))
        writer.cancelWriting()
        #expect(writer.status == .cancelled && !input.append(decoded[1]))
        #expect(try FileManager.default.contentsOfDirectory(atPath: files.scratch.path.description) == before)

        try files.scratch.write("out.mov", [1])
        let existing = await #expect(throws: AVError.self) {
            try await write([(AVAssetWriterInput(mediaType: .video, outputSettings: h264()), decoded)])
        }
        #expect(try existing?.code == .fileAlreadyExists && files.bytes("out.mov") == [1])
    }

    /// The usual loop ignores what `append` returns, and must still come to its end when the writer fails.
    @Test(arguments: [false, true]) func aFeedingLoopEndsWhetherOrNotTheWriterFails(fails: Bool) async throws {
        let decoded = try samples(of: movie(), .video, bgra)
        var remaining = (fails ? decoded.reversed() : decoded)[...]
        let writer = try AVAssetWriter(outputURL: files.url("out.mov"), fileType: .mov)
        let input = AVAssetWriterInput(mediaType: .video, outputSettings: h264())
        writer.add(input)
        writer.startWriting()
        writer.startSession(atSourceTime: .zero)
        await withCheckedContinuation { continuation in
            input.requestMediaDataWhenReady(on: DispatchQueue(label: "feeding")) {
                while input.isReadyForMoreMediaData {
                    if let sample = remaining.popFirst() {
                        input.append(sample)
                    } else {
                        input.markAsFinished()
                        writer.finishWriting { continuation.resume() }
                    }
                }
            }
        }
        #expect(writer.status == (fails ? .failed : .completed))
    }

    @Test func aReaderNamesWhatItCannotRead() throws {
        #expect(throws: AVError.self) {
            try AVAssetReader(asset: AVURLAsset(url: files.scratch.write("text.mov", "no movie".utf8)))
        }
        let source = try movie()
        let planar = #expect(throws: AVError.self) {
            try samples(of: source, .video, [kCVPixelBufferPixelFormatTypeKey: 875_704_438])
        }
        #expect(planar?.description.contains(/in-aac.mov.*32BGRA/) == true)
        try Tool.run("ffmpeg", ["-i", source.path, "-c", "copy", "-movflags", "faststart", files.url("fast.mov").path])
        let whole = try files.bytes("fast.mov")
        let cut = try files.scratch.write("cut.mov", whole.prefix(whole.count / 3))
        for settings in [nil, bgra] {
            let error = #expect(throws: AVError.self) { try samples(of: cut, .video, settings) }
            #expect(error?.description.contains("cut.mov") == true)
        }
    }
}
