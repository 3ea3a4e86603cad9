import Foundation

/// A request's JSON object. An unknown field is refused, so that a typing mistake does not pass for a change.
struct Fields: Decodable {
    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    private let container: KeyedDecodingContainer<Key>

    init(from decoder: any Decoder) throws { container = try decoder.container(keyedBy: Key.self) }

    init(_ body: Data, known: String...) throws {
        guard body.isSoundJSON, let fields = try? JSONDecoder().decode(Fields.self, from: body) else {
            throw HTTPError(400, "the body must be a JSON object")
        }
        self = fields
        if let unknown = names.first(where: { !known.contains($0) }) {
            throw HTTPError(400, "there is no field '\(unknown)': use \(known.joined(separator: ", "))")
        }
    }

    var names: [String] { container.allKeys.map(\.stringValue) }

    func bool(_ name: String) throws -> Bool? { try value(name, form: "true or false") }
    func number(_ name: String) throws -> Int? { try value(name, form: "a whole number") }
    func numbers(_ name: String) throws -> [Int]? { try value(name, form: "a list of whole numbers") }


    /// Two times in seconds, of which the second is the later.
    func timeRange(_ name: String) throws -> Range<Double>? {
        guard let times: [Double] = try value(name, form: "[start, end], in seconds") else { return nil }
        guard times.count == 2, times[0] >= 0, times[0] < times[1] else {
            throw HTTPError(400, "\(name) must be [start, end], in seconds, and not empty")
        }
        return times[0]..<times[1]
    }

    func text(_ name: String) throws -> String? {
        let text: String? = try value(name, form: "text")
        guard text?.utf8.count ?? 0 <= Limits.textBytes, text?.utf8.contains(0) != true else {
            throw HTTPError(400, "\(name) must have at most \(Limits.textBytes) bytes, and no NUL")
        }
        return text
    }

    func requiredText(_ name: String) throws -> String {
        guard let text = try text(name) else { throw HTTPError(400, "\(name) is missing") }
        return text
    }

    /// A list that may be empty.
    func texts(_ name: String) throws -> [String]? {
        let texts: [String]? = try value(name, form: "a list of texts")
        guard texts?.count ?? 0 <= Limits.ids else {
            throw HTTPError(400, "\(name) may have at most \(Limits.ids) texts")
        }
        return texts
    }

    func ids(_ name: String) throws -> [String]? {
        let ids: [String]? = try value(name, form: "a list of IDs")
        guard (1...Limits.ids).contains(ids?.count ?? 1) else {
            throw HTTPError(400, "\(name) must have from 1 to \(Limits.ids) IDs")
        }
        return ids
    }

    private func value<Value: Decodable>(_ name: String, form: String) throws -> Value? {
        do { return try container.decodeIfPresent(Value.self, forKey: Key(stringValue: name)) } catch {
            throw HTTPError(400, "\(name) must be \(form)")
        }
    }
}

extension Data {
    /// Whether `JSONDecoder` may be given this. It reads text lazily, and stops the program at some that is malformed.
    var isSoundJSON: Bool {
        (try? JSONSerialization.jsonObject(with: self)) != nil && String(validating: self, as: UTF8.self) != nil
    }
}
