import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Assets that lie too close together to be told apart at some zoom.
package struct Cluster {
    /// Where its marker stands.
    package let latitude: Double
    package let longitude: Double
    package let totals: PointGroup
    /// These hold all its assets, and no others.
    package let areas: [Area]
    package let cover: AssetRecord
}

/// The square cells of a Web Mercator map that a view touches. They are fixed to the map, so panning changes no
/// cluster.
package struct ClusterGrid {
    package static let zooms = 0...22

    /// A tile of 256 pixels has four cells along its side.
    private static let cellsAcrossTile = 4
    /// Enough for a screen of 8K.
    private static let mostCells = 16_384

    private let cellsAcrossWorld: Int
    private let columns: ClosedRange<Int>
    private let rows: ClosedRange<Int>

    /// - Throws: A `PhotoError` if the view is far larger than any screen.
    package init(view: Area, zoom: Int) throws {
        guard Self.zooms.contains(zoom) else {
            throw PhotoError(.limitExceeded, "the zoom must be from 0 to \(Self.zooms.upperBound), not \(zoom)")
        }
        let across = Self.cellsAcrossTile << zoom
        // Two more cells on each side have the neighbours that may join a cluster in view.
        func cells(_ first: Double, _ last: Double) -> ClosedRange<Int> {
            max(0, Self.cell(first, of: across) - 2)...min(across - 1, Self.cell(last, of: across) + 2)
        }
        cellsAcrossWorld = across
        columns = cells(Self.x(ofLongitude: view.west), Self.x(ofLongitude: view.east))
        rows = cells(MapPoint.y(ofLatitude: view.north), MapPoint.y(ofLatitude: view.south))
        guard columns.count * rows.count <= Self.mostCells else {
            throw PhotoError(.limitExceeded, "the area is too large for a screen at zoom \(zoom)")
        }
    }

    /// The clusters in and just around the view, the largest first.
    package func clusters(in library: Library) throws -> [Cluster] {
        try library.part(MapIndex.self).withCurrentState(of: library) { state, reader in
            try joiningNeighbours(in: cells(of: state.points)).compactMap { members in
                let totals = members.reduce(into: PointGroup()) { $0.add($1) }
                return try reader.asset(totals.coverID).map {
                    Cluster(
                        latitude: members[0].latitude, longitude: members[0].longitude, totals: totals,
                        areas: members.map(\.bounds), cover: $0)
                }
            }
        }
        .sorted { $0.totals.count > $1.totals.count }
    }

    /// The totals of each cell, row by row.
    private func cells(of points: [MapPoint]) -> [PointGroup] {
        var cells = [PointGroup](repeating: PointGroup(), count: columns.count * rows.count)
        for point in points {
            let column = Self.cell(Self.x(ofLongitude: point.longitude), of: cellsAcrossWorld)
            let row = Self.cell(point.y, of: cellsAcrossWorld)
            guard columns.contains(column), rows.contains(row) else { continue }
            cells[(row - rows.lowerBound) * columns.count + column - columns.lowerBound].add(point)
        }
        return cells
    }

    /// Groups the cells that have points. Each takes in the smaller neighbours whose markers would touch its own, as
    /// where the edge of a cell runs through a town. So any two markers end up at least a cell apart.
    private func joiningNeighbours(in cells: [PointGroup]) -> [[PointGroup]] {
        var free = Set(cells.indices.filter { cells[$0].count > 0 })
        var groups: [[PointGroup]] = []
        for index in free.sorted(by: { (cells[$1].count, $0) < (cells[$0].count, $1) }) where free.contains(index) {
            let around = [-1, 0, 1].flatMap { down in [-1, 0, 1].map { index + down * columns.count + $0 } }
            free.remove(index)
            let joined = Set(around).filter { free.contains($0) && areTouching(cells[index], cells[$0]) }.sorted()
            free.subtract(joined)
            groups.append(([index] + joined).map { cells[$0] })
        }
        return groups
    }

    private func areTouching(_ first: PointGroup, _ second: PointGroup) -> Bool {
        let across = Self.x(ofLongitude: first.longitude) - Self.x(ofLongitude: second.longitude)
        let down = MapPoint.y(ofLatitude: first.latitude) - MapPoint.y(ofLatitude: second.latitude)
        return max(abs(across), abs(down)) * Double(cellsAcrossWorld) < 1
    }

    private static func x(ofLongitude longitude: Double) -> Double { (longitude + 180) / 360 }

    private static func cell(_ fraction: Double, of count: Int) -> Int { min(Int(fraction * Double(count)), count - 1) }
}
