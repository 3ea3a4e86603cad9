import Foundation
import PhotosCatalog
import PhotosFormats

/// How an editor made its render. It is stored as the property list that an iPhone exports as `.AAE`.
package struct EditRecipe: Sendable {
    package let formatIdentifier: String
    package let formatVersion: String
    package let data: Data
    package var date: Date?

    package static let filename = "Adjustments.plist"
    package static let contentType = "com.apple.property-list"
    /// For a render that came without a recipe that can be read.
    package static let unknown = EditRecipe(formatIdentifier: "unknown", formatVersion: "0", data: Data())

    package init(formatIdentifier: String, formatVersion: String, data: Data) {
        (self.formatIdentifier, self.formatVersion, self.data) = (formatIdentifier, formatVersion, data)
    }

    package init?(plist: Data) {
        let plain = plist.starts(with: "bplist".utf8) ? plist : Data([UInt8](plist).plainPropertyList ?? [])
        guard !plain.isEmpty,
            let fields = try? PropertyListSerialization.propertyList(from: plain, format: nil) as? [String: Any],
            let identifier = fields["adjustmentFormatIdentifier"] as? String
        else { return nil }
        self.init(
            formatIdentifier: identifier, formatVersion: fields["adjustmentFormatVersion"] as? String ?? "",
            data: fields["adjustmentData"] as? Data ?? Data())
        date = fields["adjustmentTimestamp"] as? Date
    }

    package func plist() throws -> Data {
        var fields: [String: Any] = [
            "adjustmentFormatIdentifier": formatIdentifier, "adjustmentFormatVersion": formatVersion,
            "adjustmentData": data,
        ]
        fields["adjustmentTimestamp"] = date
        // The binary form holds any text. XML has no way to write a control character.
        return try PropertyListSerialization.data(fromPropertyList: fields, format: .binary, options: 0)
    }

    package func adjustment(madeAt now: Date) -> AssetRecord.Adjustment {
        AssetRecord.Adjustment(formatIdentifier: formatIdentifier, formatVersion: formatVersion, date: date ?? now)
    }
}
