import Foundation

/// Finds the properties of an XMP packet that tell a place, whichever schema they belong to.
struct XMPPlaceFinder {
    private struct StartTag {
        let name: Range<Int>
        var attributes: [(name: Range<Int>, value: Range<Int>)] = []
        /// Just after its closing bracket.
        var end: Int
    }

    private let text: [UInt8]

    private static let placeNames: Set = [
        "city", "state", "provincestate", "country", "countrycode", "countryname", "worldregion", "coverage",
    ]
    private static let placeWords = ["latitude", "longitude", "longtitude", "altitude"]

    init(_ text: [UInt8]) { self.text = text }

    /// Whether a property's name is that of a place, such as `exif:GPSLatitude` or `photoshop:City`. DJI's drones spell
    /// one of theirs `GpsLongtitude`.
    static func isPlace(_ name: String) -> Bool {
        let local = name.split(separator: ":").last?.lowercased() ?? ""
        guard !name.hasPrefix("xmlns"), local != "subjectlocation" else { return false }
        return local.hasPrefix("gps") || local.hasPrefix("location") || local.hasSuffix("location")
            || placeNames.contains(local) || placeWords.contains { local.contains($0) }
    }

    /// Returns the byte ranges to erase, which are whole elements and whole attributes.
    func ranges() -> [Range<Int>] {
        var ranges: [Range<Int>] = []
        var position = 0
        while let start = offset(of: "<", from: position) {
            let tag = startTag(at: start)
            position = tag.end
            guard !tag.name.isEmpty else { continue }
            let content = tag.end..<(offset(of: "<", from: tag.end) ?? text.count)
            if tellsPlace(name: tag.name, value: content) {
                position = endOfElement(startingWith: tag)
                ranges.append(start..<position)
                continue
            }
            for (name, value) in tag.attributes where tellsPlace(name: name, value: value) {
                ranges.append(name.lowerBound..<min(value.upperBound + 1, text.count))
            }
        }
        return ranges
    }

    /// Whether a property gives away a place, by its name or by a picture embedded in its value.
    private func tellsPlace(name: Range<Int>, value: Range<Int>) -> Bool {
        if Self.isPlace(String(decoding: text[name], as: UTF8.self)) { return true }
        // Phones keep the unblurred picture of a portrait here, as a JPEG in base64 with its own EXIF.
        guard value.count >= 4, text.has("/9j/", at: value.lowerBound) else { return false }
        let encoded = String(decoding: text[value], as: UTF8.self).replacingOccurrences(of: "&#xA;", with: "")
        guard let picture = Data(base64Encoded: encoded, options: .ignoreUnknownCharacters) else { return true }
        return (try? LocationEraser(block: Array(picture)))?.isEmpty != true
    }

    /// Parses the tag that begins at `start`. The name is empty for an end tag, a comment or an instruction.
    private func startTag(at start: Int) -> StartTag {
        var tag = StartTag(name: name(at: start + 1), end: start + 1)
        guard !tag.name.isEmpty else { return tag }
        var position = tag.name.upperBound
        var attribute = position..<position
        while position < text.count, text[position] != UInt8(ascii: ">") {
            if [UInt8(ascii: "\""), UInt8(ascii: "'")].contains(text[position]) {
                let closing = text.offset(of: [text[position]], from: position + 1) ?? text.count
                tag.attributes.append((attribute, position + 1..<closing))
                position = closing + 1
            } else if case let word = name(at: position), !word.isEmpty {
                attribute = word
                position = word.upperBound
            } else {
                position += 1
            }
        }
        tag.end = min(position + 1, text.count)
        return tag
    }

    private func endOfElement(startingWith tag: StartTag) -> Int {
        guard !text.has("/>", at: tag.end - 2) else { return tag.end }
        let closing = text.offset(of: Array("</".utf8) + text[tag.name] + [UInt8(ascii: ">")], from: tag.end)
        return closing.map { $0 + tag.name.count + 3 } ?? text.count
    }

    /// Returns the range of the XML name that begins at `start`.
    private func name(at start: Int) -> Range<Int> {
        start..<start + text[start...].prefix { $0 > UInt8(ascii: " ") && !"<>/=?!\"'".utf8.contains($0) }.count
    }

    private func offset(of character: Unicode.Scalar, from start: Int) -> Int? {
        text.offset(of: [UInt8(ascii: character)], from: start)
    }
}
