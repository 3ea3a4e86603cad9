import Foundation

/// Reads the `NSPredicate` format language.
package struct FilterParser {
    private let tokens: [FilterLexer.Token]
    private let arguments: [FilterValue]
    private let allowsNumbersAsDates: Bool
    private var position = 0
    private var usedArguments = 0
    private var nesting = 0

    private static let nestingLimit = 100

    /// Parses a predicate format.
    ///
    /// - Parameter allowsNumbersAsDates: True for a program's format, as on an iPhone. In what a person types, a number
    ///   beside a date is a date without its quotes.
    package static func parse(_ format: String, arguments: [FilterValue] = [], allowsNumbersAsDates: Bool = false)
        throws(FilterError) -> Filter
    {
        var parser = FilterParser(
            tokens: try FilterLexer.tokens(of: format), arguments: arguments, allowsNumbersAsDates: allowsNumbersAsDates
        )
        let filter = try parser.disjunction()
        guard parser.next == .end else { throw parser.expected("AND, OR or the end") }
        return filter
    }

    private init(tokens: [FilterLexer.Token], arguments: [FilterValue], allowsNumbersAsDates: Bool) {
        self.tokens = tokens
        self.arguments = arguments
        self.allowsNumbersAsDates = allowsNumbersAsDates
    }

    /// Parses conditions that are joined by OR.
    private mutating func disjunction() throws(FilterError) -> Filter {
        var parts = [try conjunction()]
        while take("OR", "||") { parts.append(try conjunction()) }
        return .joining(parts, requiringAll: false)
    }

    /// Parses conditions that are joined by AND.
    private mutating func conjunction() throws(FilterError) -> Filter {
        var parts = [try term()]
        while take("AND", "&&") { parts.append(try term()) }
        return .joining(parts, requiringAll: true)
    }

    /// Parses a comparison, a constant or a predicate in brackets, with any NOT before it.
    private mutating func term() throws(FilterError) -> Filter {
        var isNegated = false
        while take("NOT", "!") { isNegated.toggle() }
        let filter: Filter
        if take("TRUEPREDICATE") {
            filter = .constant(true)
        } else if take("FALSEPREDICATE") {
            filter = .constant(false)
        } else if next == .symbol("("), !bracketHoldsOperand {
            try open("(")
            filter = try disjunction()
            try close(")")
        } else {
            filter = .comparison(try comparison())
        }
        return isNegated ? filter.negated : filter
    }

    /// In `(a & 1) == 0` the bracket holds an operand, which shows in what follows it.
    private var bracketHoldsOperand: Bool {
        var depth = 0
        for index in position..<tokens.count {
            if tokens[index].kind == .symbol("(") { depth += 1 }
            if tokens[index].kind == .symbol(")") { depth -= 1 }
            guard depth == 0 else { continue }
            let following = Self.spelling(of: tokens[index + 1].kind) ?? ""
            return Self.relations[following] != nil || Operand.Operation(rawValue: following) != nil
        }
        return false
    }

    private static let relations: [String: Comparison.Relation] = [
        "==": .equal, "=": .equal, "!=": .notEqual, "<>": .notEqual, "<": .less, "<=": .lessOrEqual,
        "=<": .lessOrEqual, ">": .greater, ">=": .greaterOrEqual, "=>": .greaterOrEqual, "IN": .within,
        "BETWEEN": .between,
    ].merging(TextTest.allCases.map { ($0.rawValue, .text($0)) }) { $1 }

    /// Parses one comparison: an optional quantifier, an operand, a relation with its options, and another operand.
    private mutating func comparison() throws(FilterError) -> Comparison {
        let quantifier: Comparison.Quantifier? =
            take("ANY", "SOME") ? .any : take("ALL") ? .all : take("NONE") ? Comparison.Quantifier.none : nil
        let left = try operand()
        guard let relation = Self.spelling(of: next).flatMap({ Self.relations[$0] }) else {
            throw expected("a comparison such as ==, >, IN or CONTAINS")
        }
        position += 1
        let options = try textOptions()
        let start = offset
        return Comparison(
            quantifier: quantifier, left: left, relation: relation, right: try operand(), options: options,
            offset: start, allowsNumbersAsDates: allowsNumbersAsDates)
    }

    /// Parses options such as `[cd]`, if they come next.
    private mutating func textOptions() throws(FilterError) -> TextOptions {
        guard take("[") else { return [] }
        guard case .word(let word) = next, word.lowercased().allSatisfy("cdnl".contains) else {
            throw expected("c, d or cd")
        }
        position += 1
        guard take("]") else { throw expected("']'") }
        let letters = word.lowercased()
        return [letters.contains("c") ? .ignoresCase : [], letters.contains("d") ? .ignoresDiacritics : []]
    }

    // MARK: Operands

    /// Loosest first. Bit operations bind tighter than comparisons, so `a & 8 == 8` means what it looks like.
    private static let precedence: [[Operand.Operation]] = [
        [.bitOr], [.bitAnd], [.add, .subtract], [.multiply, .divide],
    ]

    /// Parses a calculation whose operators have at least the precedence at index `level`.
    private mutating func operand(level: Int = 0) throws(FilterError) -> Operand {
        guard level < Self.precedence.count else { return try signedOperand() }
        var result = try operand(level: level + 1)
        var length = 0
        while let operation = Self.precedence[level].first(where: { next == .symbol($0.rawValue) }) {
            position += 1
            length += 1
            guard length <= Self.nestingLimit else { throw FilterError("this calculation is too long", at: offset) }
            result = .folding(result, operation, try operand(level: level + 1))
        }
        return result
    }

    /// Parses a simple operand that may have a minus sign before it.
    private mutating func signedOperand() throws(FilterError) -> Operand {
        take("-") ? .folding(.value(.integer(0)), .subtract, try simpleOperand()) : try simpleOperand()
    }

    /// Parses a value, a format specifier, a list, a key, a function call or an operand in brackets.
    private mutating func simpleOperand() throws(FilterError) -> Operand {
        let start = offset
        switch next {
        case .value(let value):
            position += 1
            return .value(value)
        case .specifier(let letter): return try argument(for: letter)
        case .symbol("("):
            try open("(")
            let inner = try operand()
            try close(")")
            return inner
        case .symbol("{"):
            let items = try operands(from: "{", to: "}")
            guard items.allSatisfy({ $0.constant != nil }) else {
                throw FilterError("a list may hold only values: put text in quotes", at: start)
            }
            return .value(.list(items.compactMap(\.constant)))
        case .word(let word) where !["AND", "OR", "NOT"].contains(word.uppercased()):
            position += 1
            if next == .symbol("(") { return try .call(word, try operands(from: "(", to: ")"), at: start) }
            return .named(word, at: start)
        default: throw expected("a key or a value")
        }
    }

    /// Parses operands that are separated by commas, and the brackets around them.
    private mutating func operands(from opening: String, to closing: String) throws(FilterError) -> [Operand] {
        try open(opening)
        var items: [Operand] = []
        if next != .symbol(closing) {
            repeat { items.append(try operand()) } while take(",")
        }
        try close(closing)
        return items
    }

    /// Consumes a format specifier, and returns the next argument: as a key for `%K`, and otherwise as a value.
    private mutating func argument(for letter: Character) throws(FilterError) -> Operand {
        let start = offset
        guard usedArguments < arguments.count else { throw FilterError("this specifier has no argument", at: start) }
        let value = arguments[usedArguments]
        usedArguments = usedArguments + 1
        position = position + 1
        guard letter == "K" else { return .value(value) }
        guard case .text(let key) = value else { throw FilterError("%K needs the name of a key", at: start) }
        return .key(key, offset: start)
    }

    // MARK: Tokens

    private var next: FilterLexer.Kind { tokens[position].kind }
    private var offset: Int { tokens[position].offset }

    /// The text of a symbol, or of a word in upper case. Nil for other tokens.
    private static func spelling(of kind: FilterLexer.Kind) -> String? {
        switch kind {
        case .word(let word): word.uppercased()
        case .symbol(let symbol): symbol
        default: nil
        }
    }

    /// Consumes the next token if it has one of these spellings, and returns whether it did.
    private mutating func take(_ spellings: String...) -> Bool {
        guard let spelling = Self.spelling(of: next), spellings.contains(spelling) else { return false }
        position += 1
        return true
    }

    /// Consumes an opening bracket. Throws if it is missing or nested too deeply.
    private mutating func open(_ bracket: String) throws(FilterError) {
        nesting += 1
        guard nesting <= Self.nestingLimit else {
            throw FilterError("brackets are nested more than \(Self.nestingLimit) deep", at: offset)
        }
        guard take(bracket) else { throw expected("'\(bracket)'") }
    }

    /// Consumes a closing bracket. Throws if it is missing.
    private mutating func close(_ bracket: String) throws(FilterError) {
        nesting -= 1
        guard take(bracket) else { throw expected("'\(bracket)'") }
    }

    /// Makes the error that says what was expected at the current token.
    private func expected(_ thing: String) -> FilterError {
        FilterError(next == .end ? "expected \(thing), but the predicate ends" : "expected \(thing)", at: offset)
    }
}

extension Operand {
    /// Returns the operand for a bare word: a constant such as `YES` or `NIL`, or else a key.
    fileprivate static func named(_ word: String, at offset: Int) -> Operand {
        switch word.uppercased() {
        case "YES", "TRUE": .value(.integer(1))
        case "NO", "FALSE": .value(.integer(0))
        case "NIL", "NULL": .value(.null)
        case "SELF": .key("SELF", offset: offset)
        case let spelling where spelling.hasPrefix("SELF."): .key(String(word.dropFirst("SELF.".count)), offset: offset)
        default: .key(word, offset: offset)
        }
    }

    /// Builds a calculation, or its result if both sides are constants.
    fileprivate static func folding(_ left: Operand, _ operation: Operation, _ right: Operand) -> Operand {
        guard let first = left.constant, let second = right.constant, first.number != nil, second.number != nil else {
            return .calculation(left, operation, right)
        }
        let result = operation.apply(first, second)
        guard operation.givesDate(leftIsDate: first.isDate, rightIsDate: second.isDate), let seconds = result.number
        else { return .value(result) }
        return .value(.date(Date(timeIntervalSinceReferenceDate: seconds)))
    }

    /// Returns the operand for a call of `now`, `CAST` or `distanceToLocation:fromLocation:`. Throws for any other
    /// function.
    fileprivate static func call(_ name: String, _ arguments: [Operand], at offset: Int) throws(FilterError) -> Operand
    {
        switch (name.lowercased(), arguments.count) {
        case ("now", 0): return .value(.date(Date()))
        case ("cast", 2) where arguments[1] == .value(.text("NSDate")):
            // Text is left for the fetch, which knows the library's time zone.
            return arguments[0].constant?.number.map { .value(.date(Date(timeIntervalSinceReferenceDate: $0))) }
                ?? arguments[0]
        case ("cast", 2) where arguments[1] == .value(.text("NSNumber")): return arguments[0]
        case ("distancetolocation:fromlocation:", 2):
            if case .location(let point)? = arguments[1].constant { return .distance(arguments[0], point) }
            if case .location(let point)? = arguments[0].constant { return .distance(arguments[1], point) }
            throw FilterError("\(name) needs a key and a CLLocation", at: offset)
        default: throw FilterError("there is no function \(name) with these arguments", at: offset)
        }
    }
}
