import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

struct HDRTests {
    private static let grey = 150.0 / 255

    /// A grey picture whose map has the levels 0, 85, 170 and 255 in its quarters.
    private static func picture(_ curve: GainCurve) throws -> PixelBuffer {
        var picture = try PixelBuffer(box(128, 64)) { _, _ in [150, 150, 150, 255] }
        let levels = try PixelBuffer(box(64, 32)) { x, y in
            let level = UInt8(85 * (x / 32 + y / 16 * 2))
            return [level, level, level, 255]
        }
        picture.gainMap = GainMap(levels: levels, curve: curve, isGrey: true)
        return picture
    }

    /// The light in the middle of each quarter.
    private static func quarters(_ picture: PixelBuffer) throws -> [SIMD4<Float>] {
        let light = try picture.hdrLight()
        let (width, height) = (picture.size.width, picture.size.height)
        return [(1, 1), (3, 1), (1, 3), (3, 3)].map { light[$1 * height / 4 * width + $0 * width / 4] }
    }

    private static func isNear(_ found: Float, _ expected: Double, within share: Double = 0.015) -> Bool {
        abs(Double(found) / expected - 1) <= share
    }

    /// Either description of the map must do alone.
    @Test(arguments: ["21496:-1", "hdr-gain-map/1.0"])
    func aJPEGFollowsTheStandardsFormula(removing label: String) throws {
        var curve = GainCurve(stops: 2)
        curve.minimum = [-0.5, 0, 0.25]
        curve.maximum = [2, 1.5, 1]
        curve.gamma = [1, 2, 0.5]
        curve.baseOffset = SIMD3(repeating: 1 / 64)
        curve.fullOffset = SIMD3(repeating: 1 / 32)
        let file = try Self.picture(curve).jpegData(quality: 100)
            .replacing(Data(label.utf8), with: Data(repeating: 0x78, count: label.count))
        var decoded = try ImageSource.bytes(file).pixels(in: .hdr)
        for (headroom, weight) in [(Float(16), 1.0), (2, 0.5)] {
            decoded.gainMap = try #require(decoded.gainMap?.limited(toHeadroom: headroom))
            for (quarter, light) in try Self.quarters(decoded).enumerated() {
                for channel in 0..<3 {
                    let share = pow(Double(quarter) / 3, 1 / Double(curve.gamma[channel]))
                    let stops = Double(curve.minimum[channel]) * (1 - share) + Double(curve.maximum[channel]) * share
                    let expected = (linear(Self.grey) + 1 / 64) * exp2(stops * weight) - 1 / 32
                    #expect(Self.isNear(light[channel], expected), "quarter \(quarter), channel \(channel)")
                }
            }
        }
        #expect(try ImageSource.bytes(file).pixels(in: .deep).gainMap == nil)
    }

    @Test func otherProgramsFindTheMap() throws {
        let files = try CameraFiles()
        let file = try files.scratch.write("a.jpg", Self.picture(GainCurve(stops: 2)).jpegData(quality: 90))
        let map = try files.scratch.write("map.jpg", Tool.run("exiftool", ["-b", "-MPImage2", file.path]).output)
        let tags = try Tool.run("exiftool", ["-s3", "-ImageSize", "-ColorComponents", "-GainMapMax", map.path]).text
        #expect(tags == "64x32\n1\n2.000000\n")
        let length = try Tool.run("exiftool", ["-s3", "-DirectoryItemLength", file.path]).text
        #expect(try length == "\(Data(contentsOf: map).count)\n")
    }

    /// A HEIC that is stored on its side, with a map that is white on its left and black on its right.
    private static func heic(describedBy describe: (inout HEICBuilder, _ main: Int, _ map: Int) -> Void) throws -> Data
    {
        var heic = HEICBuilder()
        let turn = HEICBuilder.turn(anticlockwise: 3)
        let main = try heic.picture("color=0x969696", box(256, 128), [turn])
        let halves = "color=black:s=128x64,drawbox=w=64:h=64:c=white:t=fill"
        let map = try heic.picture(halves, box(128, 64), [HEICBuilder.gainMapMark, turn])
        describe(&heic, main, map)
        return heic.file(primary: main)
    }

    private static func appleHEIC(headroom: String) throws -> Data {
        try heic { heic, main, map in
            let xmp = """
                <rdf:Description xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" \
                xmlns:g="http://ns.apple.com/HDRGainMap/1.0/" g:HDRGainMapVersion="131072" \
                g:HDRGainMapHeadroom="\(headroom)"/>
                """
            heic.refer("auxl", from: map, to: [main])
            heic.refer("cdsc", from: heic.data("mime", Array(xmp.utf8)), to: [map])
        }
    }

    @Test func bothKindsOfMapInAHEICTurnWithTheirPicture() throws {
        let fractions = [0, 2, 0, 2, 1, 0, 0].flatMap { [UInt8].big($0, 4) + .big(1, 4) }
        let standard = try Self.heic { heic, main, map in
            heic.refer("dimg", from: heic.data("tmap", [0, 0, 0, 0, 0, 0x40] + fractions), to: [main, map])
        }
        for file in [standard, try Self.appleHEIC(headroom: "4")] {
            let picture = try ImageSource.bytes(file).pixels(in: .hdr)
            #expect(picture.size == box(128, 256) && picture.gainMap?.headroom == 4)
            for (light, gain) in zip(try Self.quarters(picture), [4.0, 4, 1, 1]) {
                #expect(Self.isNear(light.y, linear(Self.grey) * gain, within: 0.03))
            }
        }
    }

    @Test func aDamagedMapCostsOnlyItself() throws {
        let sound = try Self.picture(GainCurve(stops: 2)).jpegData(quality: 90)
        var scrambled = sound
        scrambled.replaceSubrange(sound.count - 30..<sound.count, with: [UInt8](repeating: 0xFF, count: 30))
        let badTile = try Self.heic { heic, main, map in
            let fractions = [0, 2, 0, 2, 1, 0, 0].flatMap { [UInt8].big($0, 4) + .big(1, 4) }
            heic.refer("dimg", from: heic.data("tmap", [0, 0, 0, 0, 0, 0x40] + fractions), to: [main, map])
            heic.damage(map)
        }
        let badNumbers = try ["nan", "1e30", "-3", "0.5", "many"].map(Self.appleHEIC)
        for file in [sound.dropLast(100), scrambled, badTile] + badNumbers {
            let result = try ImageSource.bytes(file).render(RenderRequest(range: .hdr))
            #expect(result.gainMap == nil && result.warning == nil)
            #expect(result.pixels?.middle.isNear([150, 150, 150, 255]) == true)
        }
    }

    @Test(arguments: [16, 18]) func aSmoothRampShowsNoBands(transfer: Int) throws {
        // Each of 1,024 columns has its own level of 10 bits, so a cut to 8 bits would make steps of four columns.
        var heic = HEICBuilder()
        let ramp = "nullsrc=s=1024x64,format=yuv420p10le,geq=lum=X:cb=512:cr=512"
        let codes = HEICBuilder.codes(primaries: 9, transfer: transfer, matrix: 9, isFullRange: true)
        let main = try heic.picture(ramp, box(1024, 64), format: "yuv420p10le", isLossless: true, [codes])
        let file = ImageSource.bytes(heic.file(primary: main))

        let standard = try file.pixels()
        let levels = (0..<1024).map { Int(standard[$0, 32].y) }
        #expect(zip(levels, levels.dropFirst()).allSatisfy { (0...1).contains($1 - $0) })
        #expect(levels.first == 0 && levels.last == 255)

        let light = try file.pixels(in: .hdr).hdrLight()[32 * 1024..<33 * 1024].map(\.y)
        #expect(zip(light, light.dropFirst()).dropFirst(128).allSatisfy { $0 < $1 })
        for column in stride(from: 200, to: 1024, by: 100) {
            let nits = transfer == 16 ? Self.pqNits(Double(column) / 1023) : Self.hlgNits(Double(column) / 1023)
            #expect(Self.isNear(light[column], nits / 203), "column \(column)")
        }
    }

    // The two formulas of ITU-R BT.2100, the second for grey on a screen of 1,000 nits.

    private static func pqNits(_ signal: Double) -> Double {
        let power = pow(signal, 4096 / (2523.0 * 128))
        return 10_000 * pow(max(power - 3424.0 / 4096, 0) / (2413.0 / 128 - 2392.0 / 128 * power), 16_384 / 2610.0)
    }

    private static func hlgNits(_ signal: Double) -> Double {
        let a = 0.17883277
        let scene = signal <= 0.5 ? signal * signal / 3 : (exp((signal - 0.5 + a * log(4 * a)) / a) + 1 - 4 * a) / 12
        return 1000 * pow(scene, 1.2)
    }

    @Test func anEditMovesTheMapWithThePicture() throws {
        let file = ImageSource.bytes(try Self.picture(GainCurve(stops: 3)).jpegData(quality: 100))
        for angle in [0.0, 3] {
            var request = RenderRequest(range: .hdr)
            request.geometry = Geometry()
            request.geometry?.isMirrored = true
            request.geometry?.quarterTurns = 1
            request.geometry?.angle = angle
            request.adjustments.exposure = -1
            let edited = try #require(file.render(request).pixels)
            for (light, stops) in zip(try Self.quarters(edited), [3.0, 1, 2, 0]) {
                #expect(Self.isNear(light.y, linear(Self.grey) / 2 * exp2(stops), within: 0.03))
            }
        }
    }
}
