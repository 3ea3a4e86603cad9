internal import CPhotosHEVC

/// A picture parameter set (7.3.2.3), which says how to read a slice's header.
struct PictureParameters {
    let factors: [UInt8]
    private var settings: photos_hevc_settings
    private let id: Int
    private let hasSampleOffsets: Bool
    private let hasOutputFlag: Bool
    private let spareBits: Int
    private let hasSliceChromaOffsets: Bool
    private let filtersAcrossSlices: Bool
    private var mayOverrideDeblocking = false
    private var deblocks = true
    private let hasHeaderExtension: Bool

    init(_ unit: Unit, of sequence: SequenceParameters) throws(Declined) {
        var reader = BitReader(unit.payload())
        settings = sequence.settings
        hasSampleOffsets = sequence.hasSampleOffsets
        id = try reader.unsigned()
        try reader.skipCodes(1)
        try reader.skip(1)
        hasOutputFlag = try reader.flag()
        spareBits = try reader.bits(3)
        settings.hides_signs = try reader.flag()
        try reader.skip(1)
        try reader.skipCodes(2)
        settings.qp = Int32(try 26 + reader.signed(-26...25))
        try reader.skip(1)
        let skipsTransforms = try reader.flag()
        settings.has_qp_deltas = try reader.flag()
        if settings.has_qp_deltas {
            let deepest = Int(settings.tree_block - settings.least_coding_block)
            settings.quantization_group = try settings.tree_block - Int32(reader.unsigned(0...deepest))
        }
        try Self.addChromaOffsets(&reader, to: &settings)
        hasSliceChromaOffsets = try reader.flag()
        try reader.skip(2)
        let isLossless = try reader.flag()
        let hasTiles = try reader.flag()
        try require(!skipsTransforms && !isLossless && !hasTiles)
        settings.has_wavefronts = try reader.flag()
        filtersAcrossSlices = try reader.flag()
        if try reader.flag() {
            mayOverrideDeblocking = try reader.flag()
            deblocks = try Self.readDeblocking(&reader)
        }
        let ownScaling = try reader.flag() ? ScalingLists(&reader) : nil
        factors = (sequence.scaling.map { ownScaling ?? $0 } ?? .flat).factors
        try reader.skip(1)
        try reader.skipCodes(1)
        hasHeaderExtension = try reader.flag()
        let hasExtensions = try reader.flag()
        try require(!hasExtensions)
    }

    /// Reads the header of a picture's first slice (7.3.6.1), and leaves the reader at its data.
    func settings(ofSlice reader: inout BitReader) throws(Declined) -> photos_hevc_settings {
        var settings = settings
        let isFirst = try reader.flag()
        _ = try reader.flag()
        let setID = try reader.unsigned()
        try reader.skip(spareBits)
        let intra = 2
        try require(reader.unsigned() == intra && isFirst && setID == id)
        try reader.skip(hasOutputFlag ? 1 : 0)
        if hasSampleOffsets {
            settings.has_luma_offsets = try reader.flag()
            settings.has_chroma_offsets = try reader.flag()
        }
        settings.qp += Int32(try reader.signed(Int(-settings.qp)...Int(51 - settings.qp)))
        if hasSliceChromaOffsets { try Self.addChromaOffsets(&reader, to: &settings) }
        var deblocks = deblocks
        if mayOverrideDeblocking, try reader.flag() { deblocks = try Self.readDeblocking(&reader) }
        if filtersAcrossSlices, deblocks || settings.has_luma_offsets || settings.has_chroma_offsets {
            try reader.skip(1)
        }
        // Each row starts where the last one ends, so the list of their starts is not needed.
        if settings.has_wavefronts, case let rows = try reader.unsigned(0...photos_hevc_widest), rows > 0 {
            try reader.skip(rows * (reader.unsigned(0...31) + 1))
        }
        if hasHeaderExtension { try reader.skip(8 * reader.unsigned(0...256)) }
        try require(reader.flag())
        try reader.skip(-reader.position & 7)
        return settings
    }

    private static func addChromaOffsets(_ reader: inout BitReader, to settings: inout photos_hevc_settings)
        throws(Declined)
    {
        settings.cb_qp_offset += Int32(try reader.signed(-12...12))
        settings.cr_qp_offset += Int32(try reader.signed(-12...12))
    }

    /// Whether the filter is on.
    private static func readDeblocking(_ reader: inout BitReader) throws(Declined) -> Bool {
        if try reader.flag() { return false }
        try reader.skipCodes(2)
        return true
    }
}
