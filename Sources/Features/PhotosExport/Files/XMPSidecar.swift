import Foundation
import PhotosCatalog
import PhotosCore

/// An asset's metadata in the fields that Lightroom, digiKam and ExifTool read.
enum XMPSidecar {
    static func data(for asset: AssetRecord) -> Data {
        var fields: [(name: String, xml: String)] = []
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
        if let date = asset.captureDate {
            let minutes = abs(date.offset) / 60
            let text =
                "\(date.clock)" + (date.offset < 0 ? "-" : "+")
                + String(format: "%02ld:%02ld", minutes / 60, minutes % 60)
            fields += [("exif:DateTimeOriginal", text), ("photoshop:DateCreated", text)]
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
        return Data(
            """
            <?xpacket begin="\u{FEFF}" id="W5M0MpCehiHzreSzNTczkc9d"?>
            <x:xmpmeta xmlns:x="adobe:ns:meta/">
             <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
              <rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
                xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
                xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/">
            \(fields.map { "   <\($0)>\($1)</\($0)>\n" }.joined())  </rdf:Description>
             </rdf:RDF>
            </x:xmpmeta>
            <?xpacket end="w"?>

            """.utf8)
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
