import Foundation

extension String {
    /// A text to translate. In its key, each interpolated value stands as a specifier, such as `%@` or `%lld`.
    public struct LocalizationValue: ExpressibleByStringInterpolation, Equatable, Sendable {
        /// Collects the key and the values of an interpolated text.
        public struct StringInterpolation: StringInterpolationProtocol, Equatable, Sendable {
            fileprivate var pieces: [Piece] = []

            public init(literalCapacity: Int, interpolationCount: Int) {}

            public mutating func appendLiteral(_ literal: String) { pieces.append(Piece(text: literal)) }

            public mutating func appendInterpolation(_ value: some Any) {
                pieces.append(Piece(text: String(describing: value), specifier: "%@"))
            }

            public mutating func appendInterpolation<Value: BinaryInteger>(_ value: Value) {
                let length = value.bitWidth > 32 ? "ll" : ""
                pieces.append(Piece(text: value.description, specifier: "%\(length)\(Value.isSigned ? "d" : "u")"))
            }

            public mutating func appendInterpolation(_ value: some BinaryFloatingPoint) {
                appendInterpolation(Double(value), specifier: value is Float ? "%f" : "%lf")
            }

            public mutating func appendInterpolation(_ value: some CVarArg, specifier: String) {
                pieces.append(Piece(text: String(format: specifier, value), specifier: specifier))
            }
        }

        /// A stretch of literal text, or a value with its specifier.
        fileprivate struct Piece: Equatable {
            let text: String
            var specifier: String?
        }

        fileprivate let pieces: [Piece]

        public init(_ value: String) { pieces = [Piece(text: value)] }
        public init(stringLiteral value: String) { self.init(value) }
        public init(stringInterpolation: StringInterpolation) { pieces = stringInterpolation.pieces }

        private var values: [String] { pieces.filter { $0.specifier != nil }.map(\.text) }

        /// What a table knows the text by. With values it is a format, in which a percent sign is doubled.
        fileprivate var key: String {
            pieces.map { $0.specifier ?? (values.isEmpty ? $0.text : $0.text.replacing("%", with: "%%")) }.joined()
        }

        /// Puts the values into a translation, which may reorder them with specifiers such as `%2$@`.
        fileprivate func fill(_ translation: String) -> String {
            let values = values
            guard !values.isEmpty else { return translation }
            var next = 0
            return translation.replacing(/%%|%(?:(\d)\$)?[-+#\d.]*[hl]*[@diuxXfeEgG]/) { match in
                guard match.0 != "%%" else { return "%" }
                let index = match.1.flatMap { Int($0) }.map { $0 - 1 } ?? next
                next += 1
                return values.indices.contains(index) ? values[index] : String(match.0)
            }
        }
    }

    /// Looks a text up in a bundle's `.strings` table, and gives the text itself if it is not there.
    public init(
        localized text: LocalizationValue, table: String? = nil, bundle: Bundle? = nil, comment: StaticString? = nil
    ) {
        self = text.fill((bundle ?? .main).localizedString(forKey: text.key, value: nil, table: table))
    }

    /// Looks a key up in a bundle's `.strings` table, and gives `defaultValue` if it is not there.
    public init(
        localized key: StaticString, defaultValue: LocalizationValue, table: String? = nil, bundle: Bundle? = nil,
        comment: StaticString? = nil
    ) {
        let format = (bundle ?? .main).localizedString(forKey: key.description, value: defaultValue.key, table: table)
        self = defaultValue.fill(format)
    }
}
