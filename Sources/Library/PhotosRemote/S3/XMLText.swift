import Foundation

/// Just enough XML for S3's answers, whose elements never nest in one of the same name. Foundation's parser would
/// add libxml2 to the start of every program.
struct XMLText {
    private let bytes: Data

    init(_ bytes: Data) { self.bytes = bytes }

    func elements(_ name: String) -> [XMLText] {
        var found = [XMLText]()
        var rest = bytes
        while let start = Self.find("<\(name)>", in: rest),
            let end = Self.find("</\(name)>", in: rest[start.upperBound...])
        {
            found.append(XMLText(rest[start.upperBound..<end.lowerBound]))
            rest = rest[end.upperBound...]
        }
        return found
    }

    /// Whether an element ends here, which also shows that the answer was not cut short.
    func closes(_ name: String) -> Bool { Self.find("</\(name)>", in: bytes) != nil }

    /// The text of the first such element.
    subscript(name: String) -> String? {
        guard let bytes = elements(name).first?.bytes else { return nil }
        let text = String(decoding: bytes, as: UTF8.self)
        guard text.utf8.contains(UInt8(ascii: "&")) else { return text }
        return Self.entities.reversed().reduce(text) { $0.replacingOccurrences(of: $1.escaped, with: $1.plain) }
    }

    static func escaped(_ text: String) -> String {
        entities.reduce(text) { $0.replacingOccurrences(of: $1.plain, with: $1.escaped) }
    }

    private static let entities: [(plain: String, escaped: String)] = [
        ("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("\"", "&#34;"), ("'", "&apos;"),
        ("'", "&#39;"),
    ]

    private static func find(_ text: String, in data: Data) -> Range<Int>? { data.firstRange(of: Data(text.utf8)) }
}
