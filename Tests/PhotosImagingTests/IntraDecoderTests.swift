import Foundation
import PhotosCore
import PhotosFormats
import PhotosHEVC
import PhotosTestSupport
import Testing

@Suite(.enabled(if: IntraDecoder.isAvailable, "it needs AVX2 or NEON")) struct IntraDecoderTests {
    private static let corpus = ProcessInfo.processInfo.environment["PHOTOKIT_CORPUS"]

    /// Smooth parts, edges at all angles and noise, in a size that fills neither its last trees nor its last units.
    private static let scene = "mandelbrot=s=330x202[a];testsrc2=s=120x100,noise=alls=40[b];[a][b]overlay=x=20:y=90"

    private func samples(of picture: CodedPicture) -> [UInt8]? {
        guard let decoder = IntraDecoder(configuration: picture.configuration), decoder.decode(picture.data) else {
            return nil
        }
        return [1, 2, 2].enumerated().flatMap { plane, step in
            (0..<decoder.height / step).flatMap { row in
                UnsafeBufferPointer(start: decoder.plane(plane) + row * decoder.stride, count: decoder.width / step)
            }
        }
    }

    @Test(arguments: [
        "qp=0", "qp=51", "qp=30:wpp=0:sao=0:signhide=0:strong-intra-smoothing=0:no-deblock=1",
        "crf=18:ctu=16:qg-size=8:aq-mode=2:aq-strength=3", "crf=35:ctu=32:qg-size=16:aq-strength=3:wpp=0:deblock=2,-2",
        "qp=22:tu-intra-depth=4:rd=6:scaling-list=default", "qp=40:cbqpoffs=12:crqpoffs=-12:min-cu-size=16",
        "qp=12:max-tu-size=4:ctu=16", "qp=26:keyint=1:aud=1:hash=1",
    ])
    func givesExactlyTheSamplesOfAFullDecoder(parameters: String) throws {
        let picture = try CodedPicture(Self.scene, parameters)
        let isExact = try #require(samples(of: picture)) == picture.unfilteredSamples()
        #expect(isExact)
    }

    @Test func readsScalingListsOfItsOwn() throws {
        var random = SeededRandom(seed: 1)
        var text = ""
        for side in [4, 8, 16, 32] {
            for kind in ["INTRA", "INTER"] {
                // Cr repeats Cb, which the stream then says by reference.
                let lists = (0..<2).map { _ in
                    (0...min(side * side, 64)).map { _ in Int.random(in: 4...90, using: &random) }
                }
                for (plane, list) in zip(side == 32 ? ["LUMA"] : ["LUMA", "CHROMAU", "CHROMAV"], lists + [lists[1]]) {
                    let name = "\(kind)\(side)X\(side)_\(plane)"
                    text += "\(name) =\n\(list.dropFirst().map { "\($0)," }.joined())\n"
                    if side > 8 { text += "\(name)_DC =\n\(list[0])\n" }
                }
            }
        }
        let scratch = try Scratch()
        let picture = try CodedPicture(
            Self.scene, "qp=20:scaling-list=\(scratch.write("lists", Data(text.utf8)).path)")
        let isExact = try #require(samples(of: picture)) == picture.unfilteredSamples()
        #expect(isExact && picture.configuration.count > 500)
    }

    @Test func readsTheStreamsColours() throws {
        let parameters = "range=full:colorprim=smpte432:transfer=iec61966-2-1:colormatrix=bt709:sar=7\\:5:overscan=show"
        let picture = try CodedPicture("testsrc2=s=64x64", format: "yuvj420p", parameters)
        let colors = try #require(IntraDecoder(configuration: picture.configuration)).colors
        #expect([colors.primaries, colors.transfer, colors.matrix] == [12, 13, 1] && colors.isFullRange)
    }

    @Test(arguments: [
        ("yuv420p10le", "qp=20"), ("yuv444p", "qp=20"), ("gray", "qp=20"), ("yuv420p", "lossless=1"),
        ("yuv420p", "tskip=1"), ("yuv420p", "slices=2"), ("yuv420p", "atc-sei=18"),
    ])
    func declinesWhatItWouldGetWrong(format: String, parameters: String) throws {
        #expect(samples(of: try CodedPicture(Self.scene, format: format, parameters)) == nil)
    }

    @Test(arguments: [UInt8(144), 147]) func findsAnotherTransferCurveBehindOtherMessages(type: UInt8) throws {
        var picture = try CodedPicture(Self.scene, "qp=20")
        let messages: [UInt8] = [39 << 1, 1, 5, 255, 1] + Array(repeating: 147, count: 256) + [type, 1, 18, 0x80]
        picture.data = .big(messages.count, 4) + messages + picture.data
        #expect((samples(of: picture) == nil) == (type == 147))
    }

    @Test func declinesDamagedData() throws {
        let sound = try CodedPicture(Self.scene, "qp=20")
        var random = SeededRandom(seed: 2)
        for _ in 0..<50 {
            var cut = sound
            var scrambled = sound
            let place = Int.random(in: 100..<sound.data.count - 200, using: &random)
            cut.data = .big(place - 4, 4) + sound.data[4..<place]
            for index in place..<place + 100 { scrambled.data[index] = .random(in: 4...255, using: &random) }
            #expect(samples(of: cut) == nil && samples(of: scrambled) == nil)
        }
    }

    @Test(.enabled(if: corpus != nil, "set PHOTOKIT_CORPUS to the corpus")) func takesTheTilesOfRealPhones() throws {
        let paths = try FileManager.default.subpathsOfDirectory(atPath: "\(Self.corpus!)/media")
        var compared = 0
        for path in paths where path.lowercased().hasSuffix(".heic") {
            let source = try ByteSource(FileSystem().open(FilePath("\(Self.corpus!)/media/\(path)")))
            guard let file = try? HEIFFile(source), let tiles = try? file.grid(of: file.primary)?.tiles,
                let configuration = tiles[tiles.count / 2].decoderConfiguration,
                let data = try? file.data(of: tiles[tiles.count / 2])
            else { continue }
            let picture = CodedPicture(configuration: configuration, data: data)
            guard let decoded = samples(of: picture) else { continue }
            let isExact = try decoded == picture.unfilteredSamples()
            #expect(isExact, "\(path)")
            compared += 1
        }
        #expect(compared >= 13)
    }
}
