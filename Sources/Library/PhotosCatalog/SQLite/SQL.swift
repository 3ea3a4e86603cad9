import Foundation

/// A statement or a part of one. Interpolated values are bound, never pasted in.
package struct SQL: Hashable, Sendable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
    package private(set) var text = ""
    package private(set) var arguments: [SQLValue] = []

    /// For text that the program itself wrote.
    package init(raw text: String, arguments: [SQLValue] = []) {
        self.text = text
        self.arguments = arguments
    }

    package init(stringLiteral text: String) { self.text = text }
    package init(stringInterpolation: SQL) { self = stringInterpolation }
    package init(literalCapacity: Int, interpolationCount: Int) { text.reserveCapacity(literalCapacity) }

    package mutating func appendLiteral(_ literal: String) { text += literal }

    /// Appends text as SQL, without binding or escaping it.
    package mutating func appendInterpolation(raw: String) { text += raw }

    package mutating func appendInterpolation(_ part: SQL) {
        text += part.text
        arguments += part.arguments
    }

    /// Appends a placeholder, and binds the value to it.
    package mutating func appendInterpolation(_ value: some SQLBindable) {
        text += "?"
        arguments.append(value.sqlValue)
    }

    package mutating func appendInterpolation<Value: SQLBindable>(_ value: Value?) {
        appendInterpolation(value.sqlValue)
    }

    /// Appends a bracketed list for `IN`, of any length.
    package mutating func appendInterpolation(list values: [some SQLBindable]) {
        let values = values.map(\.sqlValue)
        if values.count > Self.longestInlineList, let json = Self.json(values) {
            appendInterpolation("(SELECT value FROM json_each(\(json)))" as SQL)
        } else {
            appendInterpolation(SQL(raw: "(\(values.map { _ in "?" }.joined(separator: ",")))", arguments: values))
        }
    }

    /// SQLite limits the number of parameters, so a longer list travels as one.
    private static let longestInlineList = 200

    /// Encodes values as a JSON array. Nil unless JSON carries every value exactly.
    private static func json(_ values: [SQLValue]) -> String? {
        var items: [String] = []
        for value in values {
            switch value {
            case .integer(let number): items.append(String(number))
            case .text(let text) where !text.utf8.contains(0): items.append(text.jsonQuoted)
            default: return nil
            }
        }
        return "[\(items.joined(separator: ","))]"
    }
}

extension [SQL] {
    package func joined(by separator: String) -> SQL {
        SQL(raw: map(\.text).joined(separator: separator), arguments: flatMap(\.arguments))
    }
}

extension String {
    var jsonQuoted: String {
        var quoted = [UInt8(ascii: "\"")]
        for byte in utf8 {
            switch byte {
            case UInt8(ascii: "\""), UInt8(ascii: "\\"): quoted += [UInt8(ascii: "\\"), byte]
            case ..<0x20: quoted += String(format: "\\u%04x", Int32(byte)).utf8
            default: quoted.append(byte)
            }
        }
        return String(decoding: quoted + [UInt8(ascii: "\"")], as: UTF8.self)
    }
}
