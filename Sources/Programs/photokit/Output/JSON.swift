import Foundation

/// One JSON object of a command's output. A field whose value is nil, or not a finite number, is written as `null`.
struct JSONObject: Encodable, ExpressibleByDictionaryLiteral {
    private struct FieldName: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    private let fields: [(name: String, value: any Encodable)]

    init(dictionaryLiteral fields: (String, any Encodable)...) { self.fields = fields }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: FieldName.self)
        for (name, value) in fields {
            if let number = value as? Double, !number.isFinite {
                try container.encodeNil(forKey: FieldName(stringValue: name))
            } else {
                try container.encode(value, forKey: FieldName(stringValue: name))
            }
        }
    }

    /// The object on one line, with its keys sorted so that equal objects give equal text.
    var line: String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        guard let data = try? encoder.encode(self) else {
            preconditionFailure("text, flags and finite numbers can always be encoded")
        }
        return Self.escapingControls(in: String(decoding: data, as: UTF8.self))
    }

    /// Escapes the characters that JSON allows in text, but that a terminal obeys or some readers split lines at.
    private static func escapingControls(in json: String) -> String {
        func needsEscape(_ scalar: Unicode.Scalar) -> Bool {
            (0x7F..<0xA0).contains(scalar.value) || scalar.value == 0x2028 || scalar.value == 0x2029
        }
        guard json.unicodeScalars.contains(where: needsEscape) else { return json }
        return json.unicodeScalars.map { needsEscape($0) ? String(format: "\\u%04x", $0.value) : String($0) }.joined()
    }
}
