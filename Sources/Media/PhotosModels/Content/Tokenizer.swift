import Foundation

/// Cuts a text into the pieces that SigLIP2 knows, by SentencePiece's byte-pair encoding.
struct Tokenizer {
    private struct Piece {
        let token: Int
        /// Of two pairs that can be joined, the one with the higher score is joined first.
        let score: Float
    }

    /// How many tokens the network takes. A longer text is cut short.
    static let length = 64
    private static let endToken = 1
    private static let paddingToken = 0
    /// More characters than this cannot fit in the tokens.
    private static let mostCharacters = 1000

    /// The bytes of `tokenizer.model`.
    let vocabulary: [UInt8]

    func tokens(of text: String) -> [Int] {
        let words = text.precomposedStringWithCanonicalMapping.lowercased().split(whereSeparator: \.isWhitespace)
        // SentencePiece writes a space as this block.
        let scalars = words.joined(separator: "▁").unicodeScalars.prefix(Self.mostCharacters)
        var parts = scalars.map { Array($0.utf8) }
        let (pieces, byteTokens) = pieces(within: Array(parts.joined()))
        while let place = Self.bestPair(in: parts, among: pieces) { parts[place] += parts.remove(at: place + 1) }

        // A character that the vocabulary lacks goes byte by byte.
        let tokens = parts.flatMap { part in pieces[part].map { [$0.token] } ?? part.map { byteTokens[Int($0)] } }
        let ended = tokens.prefix(Self.length - 1) + [Self.endToken]
        return ended + Array(repeating: Self.paddingToken, count: Self.length - ended.count)
    }

    /// Where the two neighbours start that make the piece with the highest score. Between equals, the first wins.
    private static func bestPair(in parts: [[UInt8]], among pieces: [[UInt8]: Piece]) -> Int? {
        var best: (place: Int, score: Float)?
        for place in parts.indices.dropLast() {
            guard let score = pieces[parts[place] + parts[place + 1]]?.score else { continue }
            if score > best?.score ?? -.infinity { best = (place, score) }
        }
        return best?.place
    }

    /// The pieces that occur in a text, and the token of each byte. One pass over the 256,000 pieces is quicker than
    /// making a table of them all, and keeps no memory.
    private func pieces(within text: [UInt8]) -> (pieces: [[UInt8]: Piece], byteTokens: [Int]) {
        let ordinaryType = 1
        let byteType = 6
        var pieces: [[UInt8]: Piece] = [:]
        var byteTokens: [Int] = []
        for (token, entry) in ProtobufFields(vocabulary[...]).lazy.filter({ $0.number == 1 }).enumerated() {
            var spelling: ArraySlice<UInt8> = []
            var score: Float = 0
            var type = ordinaryType
            for field in ProtobufFields(entry.bytes) {
                if field.number == 1 { spelling = field.bytes }
                if field.number == 2 { score = field.bytes.withUnsafeBytes { $0.loadUnaligned(as: Float.self) } }
                if field.number == 3 { type = field.integer }
            }
            // The bytes' pieces stand in order, from 0 to 255.
            if type == byteType { byteTokens.append(token) }
            let occurs = text.indices.contains { text[$0] == spelling.first && text[$0...].starts(with: spelling) }
            if type == ordinaryType, occurs { pieces[Array(spelling)] = Piece(token: token, score: score) }
        }
        return (pieces, byteTokens)
    }
}
