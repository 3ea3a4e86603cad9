import Foundation
import PhotosCore

extension Coordinate {
    /// Reads a position as people type it or copy it from a map: in degrees, or with minutes and seconds, with signs or
    /// with N, S, E and W, or as the link of a map.
    package init?(typed text: String) {
        guard text.utf8.count <= 4000 else { return nil }
        let plain = Self.plain(text)
        let angles = Self.anglesInLink(plain) ?? plain
        // A comma is taken for a decimal point only if it makes no sense between the two angles.
        let withPoints = angles.replacing(#/([0-9]+),([0-9]+)/#) { "\($0.1).\($0.2)" }
        guard let point = TypedAngles(angles)?.coordinate ?? TypedAngles(withPoints)?.coordinate else { return nil }
        self = point
    }

    /// The text in lower case, with one form of each mark, and without invisible ones.
    private static func plain(_ text: String) -> String {
        let marks: [Character: String] = [
            "º": "°", "˚": "°", "′": "'", "’": "'", "‘": "'", "´": "'", "″": "\"", "”": "\"", "“": "\"", "−": "-",
            "–": "-", "，": ",",
        ]
        let visible = String(
            String.UnicodeScalarView(text.unicodeScalars.filter { $0.properties.generalCategory != .format }))
        return visible.lowercased().map { $0.isWhitespace ? " " : marks[$0] ?? String($0) }.joined()
            .replacing("''", with: "\"").trimmingCharacters(in: CharacterSet(charactersIn: " ()[]"))
    }

    /// The two angles in a map's link, a `geo:` address or an ISO 6709 position. A pin counts before the middle of the
    /// view.
    private static func anglesInLink(_ text: String) -> String? {
        let link = text.removingPercentEncoding ?? text
        let patterns = [
            #/!3d(-?[0-9.]+)!4d(-?[0-9.]+)/#, #/[?&]mlat=(-?[0-9.]+)&mlon=(-?[0-9.]+)/#,
            #/[?&](?:q|query|ll|coordinate)=(-?[0-9.]+),[ +]?(-?[0-9.]+)/#, #/^geo:(-?[0-9.]+),(-?[0-9.]+)/#,
            #/\/(?:@|search\/|place\/)(-?[0-9.]+),\+?(-?[0-9.]+)/#, #/#map=[0-9.]+\/(-?[0-9.]+)\/(-?[0-9.]+)/#,
            #/^([+-][0-9]{2}\.[0-9]+)([+-][0-9]{3}\.[0-9]+)(?:[+-][0-9.]+)?\/?$/#,
        ]
        return patterns.lazy.compactMap { link.firstMatch(of: $0) }.first.map { "\($0.1),\($0.2)" }
    }
}

/// A latitude and a longitude as they were typed, in either order.
private struct TypedAngles {
    private let first: Angle
    private let second: Angle

    private struct Angle {
        let degrees: Double
        /// Nil when neither a letter nor a label tells which of the two it is.
        let isLatitude: Bool?
    }

    init?(_ text: String) {
        var rest = text[...]
        // In `N 52.5 E 13.4` the letters lead, so the E is no part of the first angle.
        let lettersLead = text.prefixMatch(of: #/[nsew] ?[0-9]/#) != nil
        guard let first = Self.takeAngle(&rest, lettersLead: lettersLead) else { return nil }
        let separator = rest.prefix { " ,;/".contains($0) }
        rest = rest.dropFirst(separator.count)
        guard !separator.isEmpty || first.isLatitude != nil,
            let second = Self.takeAngle(&rest, lettersLead: lettersLead),
            rest.isEmpty || rest.wholeMatch(of: #/, [0-9.]+ m(?: (?:above|below) sea level)?/#) != nil
        else { return nil }
        self.first = first
        self.second = second
    }

    var coordinate: Coordinate? {
        guard (first.isLatitude == nil) == (second.isLatitude == nil) else { return nil }
        guard first.isLatitude == nil || first.isLatitude != second.isLatitude else { return nil }
        return first.isLatitude == false
            ? Coordinate(latitude: second.degrees, longitude: first.degrees)
            : Coordinate(latitude: first.degrees, longitude: second.degrees)
    }

    /// Takes one angle off the front of the text.
    private static func takeAngle(_ text: inout Substring, lettersLead: Bool) -> Angle? {
        func take(_ pattern: Regex<(Substring, Substring)>) -> Substring? {
            guard let match = text.prefixMatch(of: pattern) else { return nil }
            text = text[match.range.upperBound...]
            return match.1
        }
        let label = take(#/(lat|lon|lng)[a-z]* ?[:=]? ?/#)
        var letter = lettersLead ? take(#/([nsew]) ?/#) : nil
        let sign = take(#/([+-]) ?/#)
        guard let degrees = take(#/([0-9]*\.?[0-9]+)(?: ?(?:°|deg))?/#) else { return nil }
        var parts = [degrees]
        // Without its mark, a number counts as minutes or seconds only if the letters say where the angle ends.
        let isDelimited = lettersLead || text.prefixMatch(of: #/(?:[ :][0-9.]+){1,2} ?[nsew]/#) != nil
        for mark in [#/ ?([0-9]*\.?[0-9]+) ?'/#, #/ ?([0-9]*\.?[0-9]+) ?"/#] where parts.last?.contains(".") == false {
            guard let part = take(mark) ?? (isDelimited ? take(#/[ :]([0-9]*\.?[0-9]+)/#) : nil) else { break }
            parts.append(part)
        }
        if !lettersLead { letter = take(#/ ?([nsew])(?:orth|outh|ast|est)?/#) }
        let numbers = parts.compactMap { Double($0) }
        guard numbers.dropFirst().allSatisfy({ $0 < 60 }), sign != "-" || letter == nil else { return nil }
        let size = zip(numbers, [1.0, 60, 3600]).map { $0 / $1 }.reduce(0, +)
        let isNegative = sign == "-" || letter == "s" || letter == "w"
        let isLatitude = letter.map { $0 == "n" || $0 == "s" } ?? label.map { $0 == "lat" }
        return Angle(degrees: isNegative ? -size : size, isLatitude: isLatitude)
    }
}
