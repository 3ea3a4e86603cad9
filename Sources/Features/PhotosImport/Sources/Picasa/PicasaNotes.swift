import Foundation
import PhotosCore
import PhotosFormats

/// A `.picasa.ini` file, in which Picasa keeps what it knows of the pictures of one folder.
struct PicasaNotes {
    /// One picture's section.
    struct Picture {
        let name: String
        let isStarred: Bool
        let isHidden: Bool
        /// Picasa writes the caption and keywords of a JPEG into the file itself.
        let caption: String?
        let keywords: [String]
        let turn: Orientation
        /// The identifiers of its albums.
        let albums: [String]
        let faces: [(contact: String, region: PictureRegion?)]
    }

    private(set) var isFolderHidden = false
    private(set) var pictures: [Picture] = []
    /// By their identifiers, which are the same in every folder.
    private(set) var albumTitles: [String: String] = [:]
    private(set) var contactNames: [String: String] = [:]

    static let largest = 64 << 20
    /// Picasa's contact for a face that it has found, and that nobody has named.
    private static let nobody = "ffffffffffffffff"

    /// Versions before 3 left out the dot. This sees every name of every import, so it compares bytes.
    static func isName(_ name: FilePath) -> Bool {
        name.bytes.drop { $0 == UInt8(ascii: ".") }.elementsEqual("picasa.ini".utf8) { $0 | 0x20 == $1 }
    }

    init(_ bytes: [UInt8]) {
        for (title, values) in Self.sections(of: String(unlabelledText: bytes.narrowed)) {
            if title.lowercased() == "contacts2" {
                // The name is followed by an email address, after a semicolon.
                for (contact, value) in values { contactNames[contact] = String(value.prefix { $0 != ";" }) }
            } else if title.lowercased() == "picasa" {
                isFolderHidden = values["p2category"]?.lowercased() == "hidden folders"
            } else if title.hasPrefix(".album:") {
                albumTitles[String(title.dropFirst(".album:".count))] = values["name"]
            } else if title.contains(".") {
                pictures.append(Self.picture(named: title, values))
            }
        }
    }

    /// Reads the sections in order, with their keys in lower case. A section that is repeated adds to the first.
    private static func sections(of text: String) -> [(title: String, values: [String: String])] {
        var sections: [(title: String, values: [String: String])] = []
        var places: [String: Int] = [:]
        var current: Int?
        for untrimmed in text.trimmingPrefix("\u{FEFF}").split(whereSeparator: \.isNewline) {
            let line = untrimmed.trimmingCharacters(in: .whitespaces)
            if line.hasPrefix("["), line.hasSuffix("]") {
                let title = String(line.dropFirst().dropLast()).composed
                current = places[title] ?? sections.count
                if places.updateValue(current ?? 0, forKey: title) == nil { sections.append((title, [:])) }
            } else if let current, let equals = line.firstIndex(of: "=") {
                let key = line[..<equals].trimmingCharacters(in: .whitespaces).lowercased()
                sections[current].values[key] = line[equals...].dropFirst().trimmingCharacters(in: .whitespaces)
            }
        }
        return sections
    }

    private static func picture(named name: String, _ values: [String: String]) -> Picture {
        func list(_ key: String, separator: Character = ",") -> [String] {
            (values[key] ?? "").split(separator: separator).map { $0.trimmingCharacters(in: .whitespaces) }
        }
        // It is written as `rotate(1)`, in quarter turns clockwise.
        let turns = values["rotate"].flatMap { Int($0.filter(\.isNumber)) } ?? 0
        return Picture(
            name: name, isStarred: values["star"]?.lowercased() == "yes",
            isHidden: values["hidden"]?.lowercased() == "yes",
            caption: values["caption"], keywords: list("keywords"), turn: [.up, .right, .down, .left][turns % 4],
            albums: list("albums"), faces: list("faces", separator: ";").compactMap(face))
    }

    /// Reads a face such as `rect64(3f845bcb59418507),8e62398ebda8c1a5`. The first number holds the left, top, right
    /// and bottom in 16 bits each, and the second names a contact.
    private static func face(_ text: String) -> (contact: String, region: PictureRegion?)? {
        guard let match = text.lowercased().wholeMatch(of: /rect64\(([0-9a-f]{1,16})\),\s*(\w+)/), match.2 != nobody,
            let packed = UInt64(match.1, radix: 16)
        else { return nil }
        let edges = [48, 32, 16, 0].map { Double(packed >> $0 & 0xFFFF) / 0xFFFF }
        let region = PictureRegion(x: edges[0], y: edges[1], width: edges[2] - edges[0], height: edges[3] - edges[1])
        return (String(match.2), region)
    }
}
