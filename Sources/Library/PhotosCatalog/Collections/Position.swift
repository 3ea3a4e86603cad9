/// A place in a manual order. There is always room between two, so an insertion never renumbers its neighbours.
///
/// The bytes are a big-endian whole number and then a fraction that never ends in zero. They sort as bytes.
/// The fraction ends in random bytes, so that devices which fill the same gap agree on the order.
package struct Position: Hashable, Comparable, Sendable {
    package let bytes: [UInt8]

    private static let wholeLength = 6
    private static let middle = 1 << 47

    init(_ bytes: [UInt8]) { self.bytes = bytes }

    /// Validates bytes from another device. Nil when they are not a position.
    package init?(checking bytes: [UInt8]) {
        guard bytes.count >= Self.wholeLength, bytes.dropFirst(Self.wholeLength).last != 0 else { return nil }
        self.bytes = bytes
    }

    private init(whole: Int, fraction: [UInt8] = []) {
        let digits = (0..<Self.wholeLength).reversed().map { UInt8(truncatingIfNeeded: whole >> (8 * $0)) }
        bytes = digits + fraction + withUnsafeBytes(of: (UInt32.random(in: 0 ... .max) | 1).bigEndian, Array.init)
    }

    private var whole: Int { bytes.prefix(Self.wholeLength).reduce(0) { $0 << 8 | Int($1) } }
    private var fraction: [UInt8] { Array(bytes.dropFirst(Self.wholeLength)) }

    package static func < (left: Position, right: Position) -> Bool {
        left.bytes.lexicographicallyPrecedes(right.bytes)
    }

    /// Returns `count` ascending positions strictly between two others. Nil stands for an end of the list.
    package static func spread(_ count: Int, after low: Position?, before high: Position?) -> [Position] {
        guard count > 0 else { return [] }
        guard let high else { return (1...count).map { Position(whole: (low?.whole ?? middle) + $0) } }
        guard let low else { return (1...count).reversed().map { Position(whole: high.whole - $0) } }
        // Halving keeps the keys of a large insertion short.
        let centre = between(low, high)
        return spread(count / 2, after: low, before: centre) + [centre]
            + spread(count - count / 2 - 1, after: centre, before: high)
    }

    /// Returns a position that sorts between two others.
    private static func between(_ low: Position, _ high: Position) -> Position {
        if high.whole - low.whole > 1 { return Position(whole: (low.whole + high.whole) / 2) }
        let lower = low.fraction
        var upper = high.whole == low.whole && low < high ? high.fraction : nil
        var digits: [UInt8] = []
        while true {
            let index = digits.count
            let floor = index < lower.count ? Int(lower[index]) : 0
            let ceiling = upper.map { index < $0.count ? Int($0[index]) : 0 } ?? 256
            if ceiling - floor > 1 {
                return Position(whole: low.whole, fraction: digits + [UInt8((floor + ceiling) / 2)])
            }
            digits.append(UInt8(floor))
            if ceiling > floor { upper = nil }
        }
    }
}
