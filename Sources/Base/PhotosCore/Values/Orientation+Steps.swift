extension Orientation {
    /// Each orientation is an optional left-right mirroring followed by clockwise quarter turns.
    private static let table: [Orientation] = [
        .up, .right, .down, .left, .upMirrored, .rightMirrored, .downMirrored, .leftMirrored,
    ]

    package init(mirrored: Bool, clockwiseTurns turns: Int) { self = Self.table[(mirrored ? 4 : 0) + turns & 3] }

    package var isMirrored: Bool { [.upMirrored, .rightMirrored, .downMirrored, .leftMirrored].contains(self) }
    package var clockwiseTurns: Int { (Self.table.firstIndex(of: self) ?? 0) & 3 }

    /// The orientation that undoes this one.
    package var inverse: Orientation {
        isMirrored ? self : Orientation(mirrored: false, clockwiseTurns: -clockwiseTurns)
    }

    /// The one orientation that does this and then `next`.
    package func followed(by next: Orientation) -> Orientation {
        Orientation(
            mirrored: isMirrored != next.isMirrored,
            clockwiseTurns: next.clockwiseTurns + (next.isMirrored ? -clockwiseTurns : clockwiseTurns))
    }
}
