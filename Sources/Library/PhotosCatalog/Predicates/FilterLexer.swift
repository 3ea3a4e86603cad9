/// Splits a predicate format into tokens.
struct FilterLexer {
    enum Kind: Equatable {
        case word(String)
        case symbol(String)
        case value(FilterValue)
        /// `%@`, `%d` and the like, by their last letter.
        case specifier(Character)
        case end
    }

    struct Token {
        let kind: Kind
        let offset: Int
    }

    private let characters: [Character]
    private var index = 0

    private static let pairs: Set = ["==", "!=", "<>", "<=", ">=", "=<", "=>", "&&", "||"]
    private static let singles = "=<>!()[]{},&|+-*/"
    /// Keyboards and word processors curl quotes.
    private static let closingQuotes: [Character: Character] = ["'": "'", "\"": "\"", "“": "”", "‘": "’"]

    /// Splits a predicate format into tokens, the last of which is `end`.
    static func tokens(of format: String) throws(FilterError) -> [Token] {
        var lexer = FilterLexer(characters: Array(format))
        var tokens: [Token] = []
        while tokens.last?.kind != .end {
            _ = lexer.take { $0.isWhitespace }
            let offset = lexer.index
            tokens.append(Token(kind: try lexer.nextKind(), offset: offset))
        }
        return tokens
    }

    private init(characters: [Character]) { self.characters = characters }

    /// Returns a coming character without consuming it. Nil past the end.
    private func peek(_ ahead: Int = 0) -> Character? {
        index + ahead < characters.count ? characters[index + ahead] : nil
    }

    /// Consumes characters for as long as they pass the test, and returns them.
    private mutating func take(while belongs: (Character) -> Bool) -> String {
        let start = index
        while let next = peek(), belongs(next) { index += 1 }
        return String(characters[start..<index])
    }

    /// Consumes the next token and returns its kind.
    private mutating func nextKind() throws(FilterError) -> Kind {
        guard let first = peek() else { return .end }
        if let closing = Self.closingQuotes[first] { return .value(.text(try quoted(until: closing))) }
        if first.isNumber || (first == "." && peek(1)?.isNumber == true) { return .value(try number()) }
        if first == "%" { return try specifier() }
        if first.isLetter || first == "_" {
            return .word(take { $0.isLetter || $0.isNumber || "_.@:".contains($0) })
        }
        if first == "$" { throw FilterError("variables are not supported: pass the value with %@", at: index) }
        let pair = peek(1).map { String([first, $0]) } ?? ""
        guard Self.pairs.contains(pair) || Self.singles.contains(first) else {
            throw FilterError("'\(first)' has no meaning here", at: index)
        }
        let symbol = Self.pairs.contains(pair) ? pair : String(first)
        index += symbol.count
        return .symbol(symbol)
    }

    /// Consumes quoted text, and returns it with its escapes resolved.
    private mutating func quoted(until closing: Character) throws(FilterError) -> String {
        let start = index
        var text = ""
        index += 1
        while let next = peek() {
            index += 1
            if next == closing { return text.composed }
            guard next == "\\", let escaped = peek() else {
                text.append(next)
                continue
            }
            index += 1
            switch escaped {
            case "n": text += "\n"
            case "t": text += "\t"
            case "r": text += "\r"
            case "\\", "'", "\"": text.append(escaped)
            // LIKE and MATCHES have escapes of their own.
            default: text += "\\\(escaped)"
            }
        }
        throw FilterError("this text has no closing quote", at: start)
    }

    /// Consumes a number: decimal, or with the prefix `0x`, `0o` or `0b`.
    private mutating func number() throws(FilterError) -> FilterValue {
        let start = index
        var text = take { $0.isNumber || $0.isLetter || $0 == "." }
        if let radix = ["0x": 16, "0o": 8, "0b": 2][text.prefix(2).lowercased()],
            let number = Int(text.dropFirst(2), radix: radix)
        {
            return .integer(number)
        }
        if text.last?.lowercased() == "e", let sign = peek(), "+-".contains(sign) {
            index += 1
            text += String(sign) + take { $0.isNumber }
        }
        if let number = Int(text) { return .integer(number) }
        guard let number = Double(text) else { throw FilterError("'\(text)' is not a number", at: start) }
        return .real(number)
    }

    /// Consumes a format specifier such as `%@` or `%ld`.
    private mutating func specifier() throws(FilterError) -> Kind {
        let start = index
        index += 1
        _ = take { $0.isNumber || ".hlqztjL".contains($0) }
        guard let letter = peek(), "@KdDiuUxXoOfFeEgGaAcCsS".contains(letter) else {
            throw FilterError("this is not a format specifier", at: start)
        }
        index += 1
        return .specifier(letter)
    }
}
