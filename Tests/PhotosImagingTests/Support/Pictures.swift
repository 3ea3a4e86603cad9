import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

typealias Pixel = SIMD4<UInt8>

func box(_ width: Int, _ height: Int) -> PixelSize { PixelSize(width: width, height: height) }

extension PixelBuffer {
    init(_ size: PixelSize, hasAlpha: Bool = false, _ pixel: (Int, Int) -> Pixel) throws {
        let pixels = (0..<size.width * size.height).map { pixel($0 % size.width, $0 / size.width) }
        try self.init(size: size, hasAlpha: hasAlpha, bytes: pixels.withUnsafeBytes { Data($0) })
    }

    /// Reads any picture with libvips's program, as a second opinion. It must have no alpha.
    init(readByVips url: URL, resizedTo target: PixelSize? = nil, size: PixelSize) throws {
        let scales = [
            Double((target ?? size).width) / Double(size.width), Double((target ?? size).height) / Double(size.height),
        ]
        let output = url.appendingPathExtension("raw")
        try Tool.run(
            "vips", ["resize", url.path, output.path, "\(scales[0])", "--vscale", "\(scales[1])", "--gap", "0"])
        let rgb = Array(try Data(contentsOf: output))
        let size = target ?? size
        let bands = rgb.count / (size.width * size.height)
        try self.init(size) { x, y in
            let start = (y * size.width + x) * bands
            return [rgb[start], rgb[start + 1 % bands], rgb[start + 2 % bands], 255]
        }
    }

    var middle: Pixel { self[size.width / 2, size.height / 2] }

    /// A letter for the colour of each quarter, row by row.
    var quadrants: String { Quadrants.read(bytes, width: size.width, height: size.height) }

    /// The peak signal-to-noise ratio of the colours, in decibels.
    func psnr(_ other: PixelBuffer) -> Double {
        guard size == other.size else { return 0 }
        let squares = zip(Array(bytes), Array(other.bytes)).reduce(0) {
            $0 + (Int($1.0) - Int($1.1)) * (Int($1.0) - Int($1.1))
        }
        return 10 * log10(255 * 255 * Double(bytes.count * 3 / 4) / Double(squares))
    }
}

extension Pixel {
    func isNear(_ other: Pixel, by levels: Int = 4) -> Bool {
        indices.allSatisfy { abs(Int(self[$0]) - Int(other[$0])) <= levels }
    }
}

extension Orientation {
    /// What the quadrants `RGBY` look like once pixels stored this way stand upright.
    var quadrants: String { ["RGBY", "GRYB", "YBGR", "BYRG", "RBGY", "BRYG", "YGBR", "GYRB"][rawValue - 1] }
}

extension ImageSource {
    static func at(_ url: URL) throws -> ImageSource { .file(try FileSystem().open(FilePath(url))) }

    func render(_ request: RenderRequest = RenderRequest()) throws(ImagingError) -> RenderResult {
        try WorkerPool.shared.render(self, request)
    }

    func pixels(_ target: RenderRequest.Target = .full, crop: PixelRect? = nil, time: Double? = nil) throws
        -> PixelBuffer
    {
        try #require(render(RenderRequest(target: target, crop: crop, time: time)).pixels)
    }
}

/// The kind of error that `body` throws.
func failure(_ body: () throws -> some Any) -> ImagingError.Kind? {
    do {
        _ = try body()
        return nil
    } catch {
        return (error as? ImagingError)?.kind
    }
}

extension CameraFiles {
    /// A PNG with smooth colour, edges and fine grain, like a photo.
    func scene(_ name: String, _ size: PixelSize) throws -> URL {
        try encode(name, from: "testsrc2=s=\(size),format=gbrp,gblur=sigma=2,noise=alls=6", ["-frames:v", "1"])
    }

    /// `name` may end in libvips's options, as in `a.jpg[Q=90]`.
    @discardableResult
    func vips(_ operation: String, _ source: URL, to name: String, _ arguments: [String] = []) throws -> URL {
        try Tool.run("vips", [operation, source.path, url(name).path] + arguments)
        return url(String(name.prefix { $0 != "[" }))
    }

    func plain(_ color: Pixel, hasAlpha: Bool = false) throws -> URL {
        try scratch.write("\(UUID()).png", PixelBuffer(box(32, 32), hasAlpha: hasAlpha) { _, _ in color }.pngData())
    }
}

extension ImageSource {
    func pixels(in range: ColorRange, _ target: RenderRequest.Target = .full) throws -> PixelBuffer {
        try #require(render(RenderRequest(target: target, range: range)).pixels)
    }
}

extension PixelBuffer {
    /// The linear light of each pixel on an HDR screen, row by row.
    func hdrLight() throws -> [SIMD4<Float>] {
        try hdrSamples().withUnsafeBytes { $0.bindMemory(to: SIMD4<Float16>.self).map(SIMD4<Float>.init) }
    }

    /// The greatest difference between any two samples.
    func distance(to other: PixelBuffer) -> Int {
        size == other.size ? zip(Array(bytes), Array(other.bytes)).map { abs(Int($0) - Int($1)) }.max() ?? 0 : .max
    }
}

/// The light of a level of sRGB or Display P3 from 0 to 1, by the formula of IEC 61966.
func linear(_ level: Double) -> Double { level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4) }
