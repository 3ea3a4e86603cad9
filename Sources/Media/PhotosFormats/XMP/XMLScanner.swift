/// An element of an XML document, with its prefixes resolved.
package struct MarkupElement: Sendable {
    struct Name: Hashable, Sendable {
        let namespace: String
        let local: String
    }

    let name: Name
    var attributes: [Name: String] = [:]
    var children: [MarkupElement] = []
    package var text = ""
    /// False when the document ended first.
    package var isClosed = true

    /// The outermost elements called `local`, at or below this one.
    package func descendants(_ local: String) -> [MarkupElement] {
        name.local == local ? [self] : children.flatMap { $0.descendants(local) }
    }
}

/// Reads the XML of media files and of S3. It keeps what came before any damage, and never expands a declared entity.
package struct XMLScanner {
    private let bytes: [UInt8]
    private var position = 0
    private var open: [(element: MarkupElement, prefixes: [String: String])] = [
        (MarkupElement(name: .init(namespace: "", local: "")), [:])
    ]

    private static let deepest = 48
    private static let mostTags = 200_000
    private static let mostAttributes = 4096
    private static let mostPrefixes = 256

    /// Parses XML, and returns a nameless element that holds the document's top elements.
    package static func document(_ bytes: [UInt8]) -> MarkupElement {
        var scanner = XMLScanner(bytes: withPlainLineEnds(bytes.narrowed))
        for _ in 0..<mostTags where !scanner.readNext() { break }
        while scanner.open.count > 1 {
            scanner.open[scanner.open.count - 1].element.isClosed = false
            scanner.close()
        }
        return scanner.open[0].element
    }

    /// Turns CRLF and a lone CR into LF, which is what both mean in XML.
    private static func withPlainLineEnds(_ bytes: [UInt8]) -> [UInt8] {
        let cr = UInt8(ascii: "\r")
        let lf = UInt8(ascii: "\n")
        guard bytes.contains(cr) else { return bytes }
        return bytes.indices.compactMap { index in
            bytes[index] != cr ? bytes[index] : index + 1 < bytes.count && bytes[index + 1] == lf ? nil : lf
        }
    }

    /// Reads the text up to the next tag, and that tag. Returns false at the end, or at damage.
    private mutating func readNext() -> Bool {
        guard let text = take(through: "<") else { return false }
        if text.contains(where: { $0 > 32 }) { open[open.count - 1].element.text += Self.unescaped(text) }
        if bytes.has("!--", at: position) { return take(through: "-->") != nil }
        if bytes.has("![CDATA[", at: position) {
            guard let data = take(through: "]]>") else { return false }
            open[open.count - 1].element.text += String(metadata: data.dropFirst(8))
            return true
        }
        if bytes.has("/", at: position) { close() }
        if ["/", "?", "!"].contains(where: { bytes.has($0, at: position) }) { return take(through: ">") != nil }
        return open.count < Self.deepest && readStartTag()
    }

    private mutating func readStartTag() -> Bool {
        let tag = word()
        var pairs = [(String, String)]()
        var prefixes = open[open.count - 1].prefixes
        while case let key = word(), !key.isEmpty {
            guard pairs.count < Self.mostAttributes, prefixes.count < Self.mostPrefixes, take(through: "=") != nil,
                let quote = bytes[position...].first(where: { $0 > 32 }).map({ $0 == UInt8(ascii: "'") ? "'" : "\"" }),
                take(through: quote) != nil, let value = take(through: quote).map(Self.unescaped)
            else { return false }
            if key.hasPrefix("xmlns") { prefixes[String(key.dropFirst(6))] = value } else { pairs.append((key, value)) }
        }
        guard let rest = take(through: ">") else { return false }
        /// Splits a name at its prefix, and looks up the prefix's namespace.
        func resolve(_ name: String) -> MarkupElement.Name {
            let parts = name.split(separator: ":", maxSplits: 1).map(String.init)
            return parts.count == 2
                ? .init(namespace: prefixes[parts[0]] ?? parts[0], local: parts[1])
                : .init(namespace: prefixes[""] ?? "", local: name)
        }
        let attributes = Dictionary(pairs.map { (resolve($0), $1) }) { first, _ in first }
        open.append((MarkupElement(name: resolve(tag), attributes: attributes), prefixes))
        if rest.last == UInt8(ascii: "/") { close() }
        return true
    }

    /// Ends the innermost open element, and adds it to its parent.
    private mutating func close() {
        guard open.count > 1 else { return }
        let finished = open.removeLast().element
        open[open.count - 1].element.children.append(finished)
    }

    /// Skips white space, and consumes a name up to the next space, `=`, `/` or `>`.
    private mutating func word() -> String {
        let word = bytes[position...].drop { $0 <= 32 }.prefix { $0 > 32 && !"=/>".utf8.contains($0) }
        position = word.endIndex
        return String(decoding: word, as: UTF8.self)
    }

    /// Returns the bytes before the next `delimiter`, which is consumed too.
    private mutating func take(through delimiter: String) -> ArraySlice<UInt8>? {
        guard let end = bytes.offset(of: Array(delimiter.utf8), from: position) else { return nil }
        defer { position = end + delimiter.utf8.count }
        return bytes[position..<end]
    }

    /// Returns the text with its entities replaced. Unknown ones stay as they are.
    private static func unescaped(_ bytes: ArraySlice<UInt8>) -> String {
        let pieces = bytes.split(separator: UInt8(ascii: "&"), omittingEmptySubsequences: false)
        return pieces.dropFirst().reduce(into: String(metadata: pieces[0])) { text, piece in
            if let end = piece.prefix(10).firstIndex(of: UInt8(ascii: ";")),
                let meant = entity(String(metadata: piece[..<end]))
            {
                text += meant + String(metadata: piece[(end + 1)...])
            } else {
                text += "&" + String(metadata: piece)
            }
        }
    }

    /// Returns the character that a named or numeric entity stands for.
    private static func entity(_ name: String) -> String? {
        guard name.hasPrefix("#") else { return ["amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'"][name] }
        let code = name.hasPrefix("#x") ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
        return code.flatMap { $0 == 0 ? nil : Unicode.Scalar($0) }.map(String.init)
    }
}
