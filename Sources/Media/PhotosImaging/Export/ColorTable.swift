import Foundation
import PhotosCore

/// A change of colours that FFmpeg applies to every frame. We work the colours out, with the code that still pictures
/// use, so a video matches its poster and needs no filter that a build of FFmpeg may lack.
///
/// It is a Hald table: a picture that has a pixel for each of a cube of colours.
struct ColorTable: Sendable {
    /// A table of this level has its square of steps for each channel, in a picture of its cube on each side.
    private static let level = 8
    private static let toneMappings = Locked<[Curve: ColorTable]>([:])

    /// What FFmpeg reads, as one of its further inputs.
    let file: File

    /// Makes the table of the editor's adjustments.
    init(_ adjustments: Adjustments) throws {
        try self.init(AdjustedLight(PixelBuffer(haldLevel: Self.level).light, adjustments))
    }

    /// Returns the table that brings PQ or HLG with the primaries of BT.2020 into the range of a standard screen.
    static func toneMapping(_ curve: Curve) throws -> ColorTable {
        if let known = toneMappings.current[curve] { return known }
        let light = try PixelBuffer(haldLevel: level).light(by: LightTable(.bt2020, curve))
        let table = try ColorTable(ToneMappedLight(light, curve: curve))
        toneMappings.withLock { $0[curve] = table }
        return table
    }

    /// Returns the filters that apply a table. The frames come out as BT.709.
    ///
    /// - Parameters:
    ///   - input: The table's place among FFmpeg's further inputs.
    ///   - matrix: The matrix of the frames that go in, unless they say it themselves.
    static func filters(input: Int, matrix: String = "auto") -> [String] {
        let descriptor = FFmpegProcess.firstFurtherInput + input
        func label(_ name: String) -> String { "[\(name)\(input)]" }
        // Planes take a quarter of the time of packed pixels, but `haldclut` reads red, green and blue from a planar
        // table as green, blue and red. Two passes through a table that changes nothing make that a full circle, and
        // do no harm to a version that reads them rightly.
        let planar = "format=gbrp16le"
        let graph = [
            planar + label("frames"),
            "haldclutsrc=level=2,trim=end_frame=1,format=rgb48le,\(planar),split" + label("first") + label("second"),
            "movie=/proc/self/fd/\(descriptor):f=ppm_pipe,\(planar)" + label("stored"),
            label("stored") + label("first") + "haldclut" + label("once"),
            label("once") + label("second") + "haldclut" + label("table"),
            label("frames") + label("table") + "haldclut",
        ]
        return [
            "scale=in_color_matrix=\(matrix)", graph.joined(separator: ";"),
            "scale=out_color_matrix=bt709:out_range=tv", "format=yuv420p",
        ]
    }

    /// Returns the filters that apply a table from ``toneMapping(_:)``, and take away all that marks frames as HDR.
    static func toneMappingFilters(input: Int) -> [String] {
        filters(input: input, matrix: "bt2020")
            + ["sidedata=delete", "setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709"]
    }

    private init(_ changed: some LightSource) throws {
        let pixels = try PixelBuffer(changed, format: PixelFormat(isWide: false, depth: .sixteen))
        file = try MemoryFile.sealed(pixels.portablePixmap)
    }
}
