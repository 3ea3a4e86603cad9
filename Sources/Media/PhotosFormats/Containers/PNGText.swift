/// A text chunk of a PNG.
struct PNGText {
    static let chunkTypes: [FourCC] = ["tEXt", "zTXt", "iTXt"]

    /// In lower case.
    let keyword: String
    let isCompressed: Bool
    private let stored: [UInt8]

    init(_ type: FourCC, _ payload: ByteSource) throws {
        var reader = ByteReader(payload.contents)
        keyword = reader.terminatedText().lowercased()
        isCompressed = type == "iTXt" ? try reader.u8() == 1 : type == "zTXt"
        if type != "tEXt" { try reader.skip(1) }
        if type == "iTXt" { _ = (language: reader.terminatedText(), translation: reader.terminatedText()) }
        stored = reader.rest()
    }

    /// ImageMagick's form for a block of metadata: a line with a name, a line with a length, then hexadecimal digits.
    var isRawProfile: Bool { keyword.hasPrefix("raw profile type ") }

    /// Returns the text, or the block that a raw profile spells out.
    func bytes() throws -> [UInt8] {
        let text = isCompressed ? try stored.inflated() : stored
        guard isRawProfile else { return text }
        let lines = text.split(separator: UInt8(ascii: "\n")).dropFirst(2)
        let digits = lines.joined().compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
        return stride(from: 0, to: digits.count - 1, by: 2).map { UInt8(digits[$0] << 4 | digits[$0 + 1]) }
    }
}
