import Foundation
import PhotosCore

extension Coordinate {
    /// A position from a file. Nil when both angles are zero, which is what devices without a GPS fix write.
    package init?(statedLatitude latitude: Double?, longitude: Double?, altitude: Double? = nil) {
        guard let latitude, let longitude, latitude != 0 || longitude != 0 else { return nil }
        self.init(latitude: latitude, longitude: longitude, altitude: altitude)
    }

    /// Computes an angle from its degrees, minutes and seconds, and its hemisphere's letter.
    static func angle(_ parts: [Double], hemisphere: String?) -> Double? {
        guard (1...3).contains(parts.count), parts.allSatisfy(\.isFinite) else { return nil }
        let size = zip(parts, [1.0, 60, 3600]).reduce(0) { $0 + abs($1.0) / $1.1 }
        return parts[0].sign == .minus || ["S", "W"].contains(hemisphere?.prefix(1).uppercased()) ? -size : size
    }

    /// Reads `+37.3300-122.0100+010.000/`. More digits before the point mean minutes, and then seconds.
    package init?(iso6709 text: String) {
        var fields: [String] = []
        for character in text.prefix(96).prefix(while: { "+-.0123456789".contains($0) }) {
            if "+-".contains(character) || fields.isEmpty { fields.append("") }
            fields[fields.count - 1].append(character)
        }
        /// Parses a signed angle. The digits beyond `degreeDigits` show whether it has minutes and seconds.
        func angle(_ field: String, degreeDigits: Int) -> Double? {
            guard let value = Double(field) else { return nil }
            let size = abs(value)
            let extraDigits = field.dropFirst().prefix { $0 != "." }.count - degreeDigits
            let lowest = size.truncatingRemainder(dividingBy: 100)
            let middle = (size / 100).rounded(.down)
            let parts =
                extraDigits == 4
                ? [(size / 10000).rounded(.down), middle.truncatingRemainder(dividingBy: 100), lowest]
                : extraDigits == 2 ? [middle, lowest] : [size]
            return Self.angle(parts, hemisphere: value < 0 ? "S" : "N")
        }
        guard fields.count >= 2 else { return nil }
        self.init(
            statedLatitude: angle(fields[0], degreeDigits: 2), longitude: angle(fields[1], degreeDigits: 3),
            altitude: fields.count > 2 ? Double(fields[2]) : nil)
    }
}
