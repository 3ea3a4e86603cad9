import Foundation
import PhotosCatalog
import PhotosCore

/// Tells the places where a person lives from those that they visit.
///
/// A place is a home at some time if photos were taken near it in four different months of the calendar, within a year
/// before and after. So a person can move, or have two homes, while the cottage of every summer is none.
struct Homes {
    /// A month in which photos were taken at a place, which is rounded to about ten kilometres.
    private struct Visit: Hashable {
        /// Counted from the year 0.
        let month: Int
        /// In steps of ``Homes/step`` from the centre of the Earth, which needs no care at the poles or the date line.
        let position: SIMD3<Int>

        init(_ location: Coordinate, at date: Date) {
            let clock = ClockTime(secondsSince1970: date.timeIntervalSince1970)
            month = clock.year * 12 + clock.month - 1
            let north = location.latitude * .pi / 180
            let east = location.longitude * .pi / 180
            let direction = SIMD3(cos(north) * cos(east), cos(north) * sin(east), sin(north))
            position = SIMD3(direction * Coordinate.earthRadius / Homes.step, rounding: .toNearestOrEven)
        }

        /// The cube that it lies in. All that is near it lies in that cube or one beside it.
        var cube: SIMD3<Int> { position &>> Homes.reachBits }
    }

    private static let step = 10_000.0
    /// Near means within eight steps, or 80 km.
    private static let reachBits = 3
    private static let monthsOfAHome = 4

    /// The visits in each cube, oldest first.
    private let visits: [SIMD3<Int>: [Visit]]
    private var answers: [Visit: Bool] = [:]

    /// - Parameter moments: Oldest first.
    init(_ moments: [MomentSpan]) {
        let all = moments.compactMap { moment in moment.location.map { Visit($0, at: moment.start) } }
        visits = Dictionary(grouping: all.withoutRepeats, by: \.cube)
    }

    mutating func contains(_ location: Coordinate, at date: Date) -> Bool {
        let visit = Visit(location, at: date)
        let answer = answers[visit] ?? isHome(visit)
        answers[visit] = answer
        return answer
    }

    private func isHome(_ visit: Visit) -> Bool {
        let reach = 1 << Self.reachBits
        var months: Set<Int> = []
        for neighbour in 0..<27 {
            let nearby = visits[visit.cube &+ SIMD3(neighbour % 3, neighbour / 3 % 3, neighbour / 9) &- 1] ?? []
            let first = nearby.partitionPoint { $0.month >= visit.month - 12 }
            for other in nearby[first...].prefix(while: { $0.month <= visit.month + 12 }) {
                let gap = other.position &- visit.position
                if (gap &* gap).wrappedSum() <= reach * reach { months.insert(other.month % 12) }
                if months.count >= Self.monthsOfAHome { return true }
            }
        }
        return false
    }
}
