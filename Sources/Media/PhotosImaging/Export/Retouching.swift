import Foundation
import PhotosCore

/// The editor's frame and adjustments, for every frame of a movie.
package struct Retouching: Sendable {
    private let geometry: Geometry
    private let adjustments: Adjustments

    package init(geometry: Geometry, adjustments: Adjustments) {
        self.geometry = geometry
        self.adjustments = adjustments
    }

    var changesColors: Bool { !adjustments.isNeutral }

    /// Returns FFmpeg's filters for upright frames of this size.
    ///
    /// - Parameter tableInput: The place of ``colorTable()`` among FFmpeg's further inputs.
    func filters(for size: PixelSize, tableInput: Int) -> [String] {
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
        return filters + (changesColors ? ColorTable.filters(input: tableInput) : ["format=yuv420p"])
    }

    /// Returns the table that ``filters(for:tableInput:)`` reads, if it needs one.
    func colorTable() throws -> ColorTable? { changesColors ? try ColorTable(adjustments) : nil }
}
