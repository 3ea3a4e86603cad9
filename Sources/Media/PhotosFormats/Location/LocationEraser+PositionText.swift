extension LocationEraser {
    private static let longestPositionText = 48

    /// Erases each text such as `+47.5612-052.7134+012.000/`, wherever it stands. An iPhone writes its header several
    /// times while it records, and leaves the earlier ones among the samples, where no table points to them.
    mutating func erasePositionTexts(in movie: ByteSource) throws {
        for start in stride(from: 0, to: movie.count, by: Self.windowSize) {
            let window = try movie.bytes(at: start, upTo: Self.windowSize + Self.longestPositionText)
            var next = 0
            while let slash = window.offset(of: [UInt8(ascii: "/")], from: next) {
                next = slash + 1
                guard let length = Self.lengthOfPosition(endingAt: slash, in: window) else { continue }
                zero(try movie.slice(at: start + slash - length, count: length + 1))
            }
        }
    }

    /// The length of the ISO 6709 position that ends just before this slash. Nil when there is none.
    private static func lengthOfPosition(endingAt slash: Int, in bytes: [UInt8]) -> Int? {
        // On average a movie has a slash in every 256 bytes, so most must be ruled out without the regular expression.
        let shortest = "+00.00+000.00".utf8.count
        let characters = UInt8(ascii: "+")...UInt8(ascii: "9")
        var start = slash
        while start > max(0, slash - longestPositionText), characters.contains(bytes[start - 1]) { start -= 1 }
        guard slash - start >= shortest else { return nil }
        let text = String(decoding: bytes[start..<slash], as: UTF8.self)
        return text.firstMatch(of: /[+-]\d\d\.\d\d+[+-]\d\d\d\.\d\d+(?:[+-][\d.]+)?$/)?.output.utf8.count
    }
}
