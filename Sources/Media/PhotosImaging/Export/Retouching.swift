import Foundation
import PhotosCore

/// The editor's frame and adjustments, for every frame of a movie.
package struct Retouching: Sendable {
    /// A Hald table of this level has its square of steps for each channel, in a picture of its cube on each side.
    private static let tableLevel = 6

    private let geometry: Geometry
    private let adjustments: Adjustments

    package init(geometry: Geometry, adjustments: Adjustments) {
        self.geometry = geometry
        self.adjustments = adjustments
    }

    var changesColors: Bool { !adjustments.isNeutral }

    /// Returns FFmpeg's filters for upright frames of this size.
    func filters(for size: PixelSize) -> [String] {
        var filters = geometry.isMirrored ? ["hflip"] : []
        filters += ExportPlan.turningFilters[geometry.quarterTurns]
        if geometry.angle != 0 {
            let kept = geometry.straightenedSize(of: size)
            // Chroma at half the size would be turned about another centre.
            filters.append("format=yuv444p")
            filters.append("rotate=\(ExportPlan.text(geometry.angle * .pi / 180)):\(kept.width):\(kept.height)")
        }
        // Players need 4:2:0, which needs even sides.
        let crop = geometry.cropRect(of: size)
        filters.append("crop=\(max(2, crop.width & ~1)):\(max(2, crop.height & ~1)):\(crop.x):\(crop.y)")
        if changesColors {
            let table = "movie=/proc/self/fd/\(FFmpegProcess.firstFurtherInput):f=ppm_pipe"
            // FFmpeg 5.1 reads a planar table with its channels in the wrong order.
            filters.append("format=rgb24[frames];\(table),format=rgb24[table];[frames][table]haldclut")
            filters.append("scale=out_color_matrix=bt709:out_range=tv")
        }
        return filters + ["format=yuv420p"]
    }

    /// Returns the file that ``filters(for:)`` reads: every colour of a Hald table, as the adjustments change it.
    func colorTable() throws -> File {
        let steps = Self.tableLevel * Self.tableLevel
        let side = steps * Self.tableLevel
        let levels = (0..<steps).map { UInt16((Double($0) * 65535 / Double(steps - 1)).rounded()) }
        let colors = (0..<side * side).map { index in
            SIMD4(levels[index % steps], levels[index / steps % steps], levels[index / steps / steps], .max)
        }
        let unchanged = try PixelBuffer(
            size: PixelSize(width: side, height: side), hasAlpha: false,
            format: PixelFormat(isWide: false, depth: .sixteen), bytes: colors.withUnsafeBytes { Data($0) })
        let adjusted = try PixelBuffer(AdjustedLight(unchanged.light, adjustments), format: .standard)
        let samples = adjusted.bytes.enumerated().filter { $0.offset % PixelBuffer.channelCount < 3 }.map(\.element)
        return try MemoryFile.sealed(Data("P6 \(side) \(side) 255\n".utf8) + samples)
    }
}
