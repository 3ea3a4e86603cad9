import Foundation
import PhotosCatalog
import PhotosCore
import PhotosFormats

/// How an editor made its render. It is stored as the property list that an iPhone exports as `.AAE`.
package struct EditRecipe: Sendable {
    package let formatIdentifier: String
    package let formatVersion: String
    package let data: Data
    package var date: Date?
    /// Whether to store it as XML, whose keys are sorted, so that equal recipes have equal bytes.
    package var isStoredAsXML = false

    package static let filename = "Adjustments.plist"
    package static let contentType = "com.apple.property-list"
    /// For a render that came without a recipe that can be read.
    package static let unknown = EditRecipe(formatIdentifier: "unknown", formatVersion: "0", data: Data())
    /// The most XML tags that a recipe may have. An iPhone writes about thirty.
    private static let mostTags = 200

    package init(formatIdentifier: String, formatVersion: String, data: Data) {
        self.formatIdentifier = formatIdentifier
        self.formatVersion = formatVersion
        self.data = data
    }

    /// Reads a recipe, or returns nil. It avoids `PropertyListSerialization`, which traps on some damaged files.
    /// `PropertyListDecoder` traps only on XML that nests very deep, which the limit on tags rules out.
    package init?(plist: Data) {
        let isBinary = plist.starts(with: "bplist".utf8)
        let plain = isBinary ? plist : Data([UInt8](plist).plainPropertyList ?? [])
        guard !plain.isEmpty, isBinary || plain.count(where: { $0 == UInt8(ascii: "<") }) <= Self.mostTags,
            let stored = try? PropertyListDecoder().decode(StoredRecipe.self, from: plain)
        else { return nil }
        self = stored.recipe
    }

    /// Encodes the recipe as a property list.
    package func plist() throws -> Data {
        var fields: [String: Any] = [
            "adjustmentFormatIdentifier": formatIdentifier, "adjustmentFormatVersion": formatVersion,
            "adjustmentData": data,
        ]
        fields["adjustmentTimestamp"] = date
        // The binary form holds any text. XML has no way to write a control character.
        return try PropertyListSerialization.data(
            fromPropertyList: fields, format: isStoredAsXML ? .xml : .binary, options: 0)
    }

    /// Returns what an asset's record keeps of this recipe. `now` is its date if the recipe has none.
    package func adjustment(madeAt now: Date) -> AssetRecord.Adjustment {
        AssetRecord.Adjustment(formatIdentifier: formatIdentifier, formatVersion: formatVersion, date: date ?? now)
    }
}

extension Library {
    /// Reads the recipe of an edit from among an asset's files. Nil if there is none on the disk that can be
    /// understood.
    package func storedRecipe(among resources: [ResourceRecord]) -> EditRecipe? {
        let stored = resources.first { $0.role == .adjustmentData && !$0.isCamerasRecipe }
        let file = try? stored?.blob?.location.flatMap(layout.path).map(files.open)
        return (try? file?.readAll()).flatMap(EditRecipe.init(plist:))
    }
}

/// Decodes a recipe leniently: an optional field of the wrong type is ignored, and the others are still read.
private struct StoredRecipe: Decodable {
    private enum Key: CodingKey {
        case adjustmentFormatIdentifier, adjustmentFormatVersion, adjustmentData, adjustmentTimestamp
    }

    var recipe: EditRecipe

    init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: Key.self)
        recipe = EditRecipe(
            formatIdentifier: try fields.decode(String.self, forKey: .adjustmentFormatIdentifier),
            formatVersion: (try? fields.decode(String.self, forKey: .adjustmentFormatVersion)) ?? "",
            data: (try? fields.decode(Data.self, forKey: .adjustmentData)) ?? Data())
        let date = try? fields.decode(Date.self, forKey: .adjustmentTimestamp)
        recipe.date = date.flatMap { ClockTime.range.contains($0.timeIntervalSince1970) ? $0 : nil }
    }
}
