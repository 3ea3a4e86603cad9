import Foundation
import PhotosCatalog
import PhotosCore

/// An asset's metadata in the fields that Lightroom, digiKam, Immich and ExifTool read.
enum XMPSidecar {
    private typealias Property = (name: String, xml: String)

    /// The namespaces that only some sidecars need, by their prefixes.
    private static let otherNamespaces = [
        "xmpDM": "http://ns.adobe.com/xmp/1.0/DynamicMedia/", "digiKam": "http://www.digikam.org/ns/1.0/",
        "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/", "photokit": "urn:openphotokit:xmp:1",
        "mwg-rs": "http://www.metadataworkinggroup.com/schemas/regions/",
        "stArea": "http://ns.adobe.com/xmp/sType/Area#", "stDim": "http://ns.adobe.com/xap/1.0/sType/Dimensions#",
    ]

    /// - Parameters:
    ///   - original: The file that the regions of the asset's faces refer to.
    ///   - people: The names of further people in it.
    static func data(for asset: AssetRecord, original: ResourceRecord?, people: [String]) -> Data {
        var fields: [Property] = []
        func translated(_ text: String) -> String {
            "<rdf:Alt><rdf:li xml:lang=\"x-default\">\(escaped(text))</rdf:li></rdf:Alt>"
        }
        if let title = asset.title { fields.append(("dc:title", translated(title))) }
        if let caption = asset.caption { fields.append(("dc:description", translated(caption))) }
        if !asset.keywords.isEmpty {
            let items = asset.keywords.map { "<rdf:li>\(escaped($0))</rdf:li>" }
            fields.append(("dc:subject", "<rdf:Bag>\(items.joined())</rdf:Bag>"))
        }
        if asset.rating != 0 { fields.append(("xmp:Rating", String(asset.rating))) }
        // Other programs would take the time of a file for that of the capture.
        if let date = asset.captureDate, date.source != .fileTime {
            fields += [("exif:DateTimeOriginal", date.localText), ("photoshop:DateCreated", date.localText)]
        }
        if let place = asset.location {
            fields += [
                ("exif:GPSLatitude", angle(place.latitude, "N", "S")),
                ("exif:GPSLongitude", angle(place.longitude, "E", "W")),
            ]
            if let altitude = place.altitude {
                fields.append(("exif:GPSAltitude", String(format: "%.0f/1000", abs(altitude) * 1000)))
                fields.append(("exif:GPSAltitudeRef", altitude < 0 ? "1" : "0"))
            }
        }
        fields += favoriteProperties(of: asset) + peopleProperties(of: asset, original: original, people: people)
        let body = fields.map { "   <\($0)>\($1)</\($0)>\n" }.joined()
        let declarations = otherNamespaces.filter { body.contains($0.key + ":") }.sorted { $0.key < $1.key }
            .map { "\n    xmlns:\($0)=\"\($1)\"" }
        return Data(
            """
            <?xpacket begin="\u{FEFF}" id="W5M0MpCehiHzreSzNTczkc9d"?>
            <x:xmpmeta xmlns:x="adobe:ns:meta/">
             <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
              <rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
                xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
                xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/"\(declarations.joined())>
            \(body)  </rdf:Description>
             </rdf:RDF>
            </x:xmpmeta>
            <?xpacket end="w"?>

            """.utf8)
    }

    /// XMP has no field for a favourite. Lightroom and digiKam each have a flag for a pick, and Immich reads only
    /// stars. So a favourite that has no stars gets five, with a note by which our own import knows them.
    private static func favoriteProperties(of asset: AssetRecord) -> [Property] {
        guard asset.isFavorite else { return [] }
        let stars: [Property] = asset.rating == 0 ? [("xmp:Rating", "5"), ("photokit:RatingIsFavorite", "True")] : []
        return stars + [("xmpDM:pick", "1"), ("digiKam:PickLabel", "3")]
    }

    /// Every person's name as IPTC has it, and the faces as regions of the Metadata Working Group.
    private static func peopleProperties(of asset: AssetRecord, original: ResourceRecord?, people: [String])
        -> [Property]
    {
        let names = (asset.people.map(\.name) + people).withoutRepeats.map { "<rdf:li>\(escaped($0))</rdf:li>" }
        guard !names.isEmpty else { return [] }
        var properties: [Property] = [("Iptc4xmpExt:PersonInImage", "<rdf:Bag>\(names.joined())</rdf:Bag>")]
        let faces = asset.people.compactMap { person in person.region.map { face(named: person.name, in: $0) } }
        guard !faces.isEmpty, let original else { return properties }
        let stored = original.orientation.upright(original.size)
        let size = "stDim:w=\"\(stored.width)\" stDim:h=\"\(stored.height)\" stDim:unit=\"pixel\""
        let regions =
            "<rdf:Description><mwg-rs:AppliedToDimensions \(size)/>"
            + "<mwg-rs:RegionList><rdf:Bag>\(faces.joined())</rdf:Bag></mwg-rs:RegionList></rdf:Description>"
        properties.append(("mwg-rs:Regions", regions))
        return properties
    }

    /// One item of a list of regions, whose area is given by its centre.
    private static func face(named name: String, in region: PictureRegion) -> String {
        func number(_ fraction: Double) -> Double { (fraction * 1e7).rounded() / 1e7 }
        let area =
            "stArea:x=\"\(number(region.x + region.width / 2))\" stArea:y=\"\(number(region.y + region.height / 2))\" "
            + "stArea:w=\"\(region.width)\" stArea:h=\"\(region.height)\" stArea:unit=\"normalized\""
        return "<rdf:li rdf:parseType=\"Resource\"><mwg-rs:Name>\(escaped(name))</mwg-rs:Name>"
            + "<mwg-rs:Type>Face</mwg-rs:Type><mwg-rs:Area \(area)/></rdf:li>"
    }

    /// Formats a latitude or longitude as XMP does: degrees, a comma, minutes and the letter of the hemisphere.
    private static func angle(_ degrees: Double, _ positive: String, _ negative: String) -> String {
        let whole = abs(degrees).rounded(.down)
        return String(format: "%.0f,%.8f", whole, (abs(degrees) - whole) * 60) + (degrees < 0 ? negative : positive)
    }

    /// Escapes text for XML. Most control characters become spaces, because XML has no way to write them.
    private static func escaped(_ text: String) -> String {
        text.unicodeScalars.map { scalar in
            switch scalar {
            case "&": "&amp;"
            case "<": "&lt;"
            case ">": "&gt;"
            case "\t", "\n", "\r": "&#\(scalar.value);"
            case ..<" ", "\u{FFFE}", "\u{FFFF}": " "
            default: String(scalar)
            }
        }.joined()
    }
}
