/// How coarsely each frequency was quantized (7.3.4).
struct ScalingLists {
    private struct List {
        /// In diagonal order. Blocks of more than eight a side repeat each value, and have their own first.
        var values: [UInt8]
        var first: UInt8?
    }

    /// By size, and then by plane. Those of predicted pictures follow, and are never used.
    private var lists: [[List]]

    static let flat = ScalingLists(larger: Array(repeating: 16, count: 64))
    static let standard = ScalingLists(larger: [
        16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 17, 16, 17, 16, 17, 18, 17, 18, 18, 17, 18, 21, 19, 20, 21, 20, 19, 21,
        24, 22, 22, 24, 24, 22, 22, 24, 25, 25, 27, 30, 27, 25, 25, 29, 31, 35, 35, 31, 29, 36, 41, 44, 41, 36, 47, 54,
        54, 47, 65, 70, 65, 88, 88, 115,
    ])

    private init(larger: [UInt8]) {
        lists = (0..<4).map {
            Array(repeating: List(values: $0 == 0 ? Array(repeating: 16, count: 16) : larger), count: 6)
        }
    }

    init(_ reader: inout BitReader) throws(Declined) {
        self = .standard
        for size in 0..<4 {
            // The largest blocks have no chroma.
            let step = size == 3 ? 3 : 1
            for index in stride(from: 0, to: 6, by: step) {
                guard try reader.flag() else {
                    lists[size][index] = lists[size][try index - step * reader.unsigned(0...index / step)]
                    continue
                }
                var value: UInt8 = 8
                if size > 1 {
                    value = UInt8(try reader.signed(-7...247) + 8)
                    lists[size][index].first = value
                }
                for rank in lists[size][index].values.indices {
                    value &+= UInt8(truncatingIfNeeded: try reader.signed(-128...127))
                    lists[size][index].values[rank] = value
                }
            }
        }
    }

    /// A matrix for each plane and size, row after row.
    var factors: [UInt8] {
        (0..<3).flatMap { plane in (0..<4).flatMap { Self.matrix(lists[$0][plane], side: 4 << $0) } }
    }

    /// Expands a list in diagonal order into a square matrix of this side, row by row.
    private static func matrix(_ list: List, side: Int) -> [UInt8] {
        let stored = min(side, 8)
        var square = list.values
        var rank = 0
        for diagonal in 0..<2 * stored - 1 {
            for x in max(0, diagonal - stored + 1)...min(diagonal, stored - 1) {
                square[(diagonal - x) * stored + x] = list.values[rank]
                rank += 1
            }
        }
        let logSide = side.trailingZeroBitCount
        let logRepeat = (side / stored).trailingZeroBitCount
        var matrix = (0..<side * side).map {
            square[($0 >> (logSide + logRepeat)) * stored + ($0 & (side - 1)) >> logRepeat]
        }
        matrix[0] = list.first ?? matrix[0]
        return matrix
    }
}
