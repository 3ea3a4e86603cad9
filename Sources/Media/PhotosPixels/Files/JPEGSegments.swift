import Foundation
import PhotosCore

/// A JPEG that we wrote ourselves, opened so that segments of metadata can be added to it.
struct JPEGSegments {
    enum Marker: UInt8 {
        case app1 = 0xE1
        case app2 = 0xE2
    }

    /// A segment starts with two bytes for its marker, and two for its length.
    static let markerLength = 4
    private static let xmpLabel = "http://ns.adobe.com/xap/1.0/\0"

    /// The start of the file, and then each whole segment of metadata.
    private var head: [Data]
    /// The tables and the pixels.
    let rest: Data

    init(_ file: Data) {
        head = [file.prefix(2)]
        var remainder = file.dropFirst(2)
        while case let start = Array(remainder.prefix(Self.markerLength)), start.count == Self.markerLength,
            start[1] & 0xF0 == 0xE0
        {
            let length = 2 + Int(start[2]) << 8 + Int(start[3])
            head.append(remainder.prefix(length))
            remainder = remainder.dropFirst(length)
        }
        rest = remainder
    }

    var headLength: Int { head.reduce(0) { $0 + $1.count } }
    var file: Data { head.reduce(Data(), +) + rest }

    /// Whether a segment starts with this label.
    func has(_ label: String) -> Bool { place(of: label) != nil }

    /// Adds a segment after the others.
    mutating func add(_ marker: Marker, label: String, _ body: some Collection<UInt8>) throws(ImagingError) {
        guard let length = UInt16(exactly: 2 + label.utf8.count + body.count) else {
            throw ImagingError(.invalidRequest, "the metadata is too long for a JPEG")
        }
        head.append(Data([0xFF, marker.rawValue] + length.bigEndianBytes + label.utf8 + body))
    }

    /// Adds an `rdf:Description` to the file's XMP. A reader looks at only one packet, so there must not be two.
    mutating func addXMP(_ description: String) throws(ImagingError) {
        let end = "</rdf:RDF>"
        var packet = """
            <?xpacket begin="\u{FEFF}" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">\
            <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">\(end)</x:xmpmeta><?xpacket end="r"?>
            """
        if let place = place(of: Self.xmpLabel) {
            let body = head.remove(at: place).dropFirst(Self.markerLength + Self.xmpLabel.utf8.count)
            packet = String(decoding: body, as: UTF8.self)
        }
        try add(.app1, label: Self.xmpLabel, packet.replacingOccurrences(of: end, with: description + end).utf8)
    }

    private func place(of label: String) -> Int? {
        head.firstIndex { $0.dropFirst(Self.markerLength).starts(with: label.utf8) }
    }
}
