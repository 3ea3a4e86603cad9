internal import CPhotosHEVC

/// What a stream says about its colours, in the numbers of ITU-T H.273.
package struct StreamColors: Equatable {
    package var primaries = 2, transfer = 2, matrix = 2
    package var isFullRange = false
}

/// A sequence parameter set (7.3.2.2), up to its colours.
struct SequenceParameters {
    /// The sizes, and what else this set decides.
    private(set) var settings = photos_hevc_settings()
    let visibleWidth: Int
    let visibleHeight: Int
    let hasSampleOffsets: Bool
    /// Nil when all frequencies are scaled alike.
    let scaling: ScalingLists?
    private(set) var colors = StreamColors()

    init(_ unit: Unit) throws(Declined) {
        var reader = BitReader(unit.payload())
        try reader.skip(4)
        let extraLayers = try reader.bits(3)
        try reader.skip(1)
        try Self.checkProfile(&reader, extraLayers: extraLayers)
        try reader.skipCodes(1)
        let halvedChroma = 1
        try require(reader.unsigned() == halvedChroma)
        let width = try reader.unsigned(1...photos_hevc_widest)
        let height = try reader.unsigned(1...photos_hevc_widest)
        settings.width = Int32(width)
        settings.height = Int32(height)
        var margins = [0, 0, 0, 0]
        if try reader.flag() { for side in margins.indices { margins[side] = try 2 * reader.unsigned() } }
        visibleWidth = width - margins[1]
        visibleHeight = height - margins[3]
        try require(margins[0] == 0 && margins[2] == 0 && visibleWidth > 0 && visibleHeight > 0)
        let extraBits = try reader.unsigned() + reader.unsigned()
        try require(extraBits == 0)
        let orderBits = try reader.unsigned(0...12) + 4
        try reader.skipCodes(reader.flag() ? 3 * (extraLayers + 1) : 3)
        try Self.readBlockSizes(&reader, into: &settings)
        scaling = try reader.flag() ? (reader.flag() ? ScalingLists(&reader) : .standard) : nil
        try reader.skip(1)
        hasSampleOffsets = try reader.flag()
        let hasRawBlocks = try reader.flag()
        try require(!hasRawBlocks)
        try Self.skipReferences(&reader, orderBits: orderBits)
        settings.smooths_strongly = try reader.flag()
        if try reader.flag() { colors = try Self.readColors(&reader) }
    }

    /// Throws unless the stream's profile is one that has none of the later coding tools.
    private static func checkProfile(_ reader: inout BitReader, extraLayers: Int) throws(Declined) {
        try reader.skip(3)
        let profile = try reader.bits(5)
        try reader.skip(36)
        let mainProfiles = 1...3
        let extended = 4
        let eightBitsWithHalvedChroma = 0b11111
        let limits = try reader.bits(5)
        try require(mainProfiles.contains(profile) || (profile == extended && limits == eightBitsWithHalvedChroma))
        try reader.skip(47)
        guard extraLayers > 0 else { return }
        var layerBits = 0
        for _ in 0..<extraLayers { layerBits += try 88 * reader.bits(1) + 8 * reader.bits(1) }
        try reader.skip(2 * (8 - extraLayers) + layerBits)
    }

    private static func readBlockSizes(_ reader: inout BitReader, into settings: inout photos_hevc_settings)
        throws(Declined)
    {
        let leastUnit = try reader.unsigned(0...3) + 3
        let tree = try leastUnit + reader.unsigned(0...6 - leastUnit)
        let leastTransform = try reader.unsigned(0...leastUnit - 3) + 2
        let largestTransform = try leastTransform + reader.unsigned(0...min(tree, 5) - leastTransform)
        try reader.skipCodes(1)
        settings.transform_depth = Int32(try reader.unsigned(0...tree - leastTransform))
        try require(tree >= 4 && (settings.width | settings.height).trailingZeroBitCount >= leastUnit)
        settings.least_coding_block = Int32(leastUnit)
        settings.tree_block = Int32(tree)
        settings.least_transform = Int32(leastTransform)
        settings.largest_transform = Int32(largestTransform)
    }

    /// Skips the fields on how pictures refer to each other, which a still has no use for.
    private static func skipReferences(_ reader: inout BitReader, orderBits: Int) throws(Declined) {
        for index in try 0..<reader.unsigned(0...64) {
            let isPredicted = try index > 0 ? reader.flag() : false
            try require(!isPredicted)
            for _ in try 0..<reader.unsigned(0...16) + reader.unsigned(0...16) {
                try reader.skipCodes(1)
                try reader.skip(1)
            }
        }
        if try reader.flag() { try reader.skip(reader.unsigned(0...32) * (orderBits + 1)) }
        try reader.skip(1)
    }

    /// Reads the stream's colours from the start of the usability information (E.2.1).
    private static func readColors(_ reader: inout BitReader) throws(Declined) -> StreamColors {
        let statedPixelShape = 255
        if try reader.flag(), try reader.bits(8) == statedPixelShape { try reader.skip(32) }
        try reader.skipOptional(1)
        var colors = StreamColors()
        guard try reader.flag() else { return colors }
        try reader.skip(3)
        colors.isFullRange = try reader.flag()
        if try reader.flag() {
            colors.primaries = try reader.bits(8)
            colors.transfer = try reader.bits(8)
            colors.matrix = try reader.bits(8)
        }
        return colors
    }
}
