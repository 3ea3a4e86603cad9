import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

extension Parser {
    /// The metadata of gain maps in each of its forms, and then all that is done with a curve that was accepted.
    static let gainMaps = Parser(name: "gain-maps") {
        var colored = GainCurve(stops: 2)
        colored.maximum = [1, 2, 3]
        let files = try [GainCurve(stops: 2), colored].map { curve in
            var picture = try grey()
            picture.gainMap = GainMap(levels: try grey(), curve: curve, isGrey: false)
            return try picture.jpegData(quality: 50)
        }
        let isoLabel = Data("21496:-1\0".utf8)
        let isoBlocks = files.compactMap { file in
            file.range(of: isoLabel, options: .backwards).map { file[$0.upperBound...].prefix(141) }
        }
        let withoutISO = files.map { $0.replacing(isoLabel, with: Data("21496:-0\0".utf8)) }
        let apple = """
            <rdf:Description xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" \
            xmlns:g="http://ns.apple.com/HDRGainMap/1.0/" g:HDRGainMapVersion="131072" g:HDRGainMapHeadroom="3.5"/>
            """
        return (files + isoBlocks + withoutISO + [Data(apple.utf8)]).map(Array.init)
    } read: { bytes in
        _ = RGBColorCodes(profile: bytes)
        let inFile = try? JPEGFile(ByteSource(bytes)).gainMap
        precondition(inFile.map { $0.range.upperBound <= bytes.count } ?? true)
        var picture = try grey()
        switch inFile?.encoding ?? GainMapEncoding(iso: bytes) ?? GainMapEncoding(xmp: XMP(bytes), exif: nil) {
        case .standard(let curve): picture.gainMap = GainMap(levels: try grey(), curve: curve, isGrey: true)
        case .apple(let headroom): picture.gainMap = try GainMap(appleLevels: grey(), headroom: headroom)
        case nil: throw Refusal()
        }
        precondition(picture.gainMap?.headroom.isFinite == true)
        _ = try (picture.hdrSamples(), picture.jpegData(quality: 50))
    }

    private static func grey() throws -> PixelBuffer {
        try PixelBuffer(size: PixelSize(width: 8, height: 8), hasAlpha: false, bytes: Data(repeating: 200, count: 256))
    }
}
