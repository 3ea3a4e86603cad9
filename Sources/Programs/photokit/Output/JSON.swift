import Foundation

/// A value that can be written as JSON. Objects keep their keys in the order given, and nil is `null`.
protocol JSONValue {
    var json: String { get }
}

struct JSONObject: JSONValue, ExpressibleByDictionaryLiteral {
    var fields: [(String, any JSONValue)]

    init(dictionaryLiteral fields: (String, any JSONValue)...) { self.fields = fields }

    var json: String { "{" + fields.map { "\($0.json): \($1.json)" }.joined(separator: ", ") + "}" }
}

extension String: JSONValue {
    var json: String {
        var quoted = "\""
        for scalar in unicodeScalars {
            switch scalar.value {
            case 0x22, 0x5C: quoted += "\\\(scalar)"
            // Some readers split lines at these too.
            case ..<0x20, 0x7F..<0xA0, 0x2028, 0x2029: quoted += String(format: "\\u%04x", scalar.value)
            default: quoted.unicodeScalars.append(scalar)
            }
        }
        return quoted + "\""
    }
}

extension Int: JSONValue {
    var json: String { String(self) }
}

extension Bool: JSONValue {
    var json: String { String(self) }
}

extension Double: JSONValue {
    var json: String { isFinite ? Int(exactly: self).map(String.init) ?? String(self) : "null" }
}

extension Optional: JSONValue where Wrapped: JSONValue {
    var json: String { self?.json ?? "null" }
}

extension Array: JSONValue where Element: JSONValue {
    var json: String { "[" + map(\.json).joined(separator: ", ") + "]" }
}
