import PhotosCatalog
import PhotosCore

extension CatalogReader {
    /// Returns `survivor` with what a person, or else a file, has said of either asset. Between equals, `leader` wins.
    package func mergingAnnotations(of leader: AssetRecord, and other: AssetRecord, into survivor: AssetRecord) throws
        -> AssetRecord
    {
        let both = [leader, other]
        /// The assets whose value of a field counts: those in which a person set it, if there are any.
        func deciding(_ field: Field) throws -> [AssetRecord] {
            let chosen = try both.filter { try wasChanged(field, of: $0) }
            return chosen.isEmpty ? both : chosen
        }
        func first<Value>(_ value: (AssetRecord) -> Value?) -> Value? { both.compactMap(value).first }

        var merged = survivor
        merged.isFavorite = leader.isFavorite || other.isFavorite
        merged.isHidden = leader.isHidden || other.isHidden
        merged.title = Self.combined(try deciding(.title).compactMap(\.title), separator: " / ")
        merged.caption = Self.combined(try deciding(.caption).compactMap(\.caption), separator: "\n")
        merged.keywords = both.flatMap(\.keywords)
        merged.people = leader.people + other.people.filter { !leader.people.map(\.name).contains($0.name) }
        merged.personDecisions = both.flatMap(\.personDecisions).withoutRepeats(of: \.person)
        merged.rating = try deciding(.rating).map(\.rating).first { $0 != 0 } ?? 0
        merged.location = try deciding(.location).compactMap(\.location).first
        let chosenDate = first { $0.captureDate?.source == .user ? $0.captureDate : nil }
        let othersDate = other.captureDate.flatMap { date in
            IntakeBatch.prefers(date, to: leader.captureDate, becomesMain: false) ? date : nil
        }
        merged.captureDate = chosenDate ?? othersDate ?? leader.captureDate
        return merged
    }

    /// One text with all that one or two texts say.
    private static func combined(_ texts: [String], separator: String) -> String? {
        if let whole = texts.first(where: { text in texts.allSatisfy(text.contains) }) { return whole }
        return texts.isEmpty ? nil : texts.joined(separator: separator)
    }
}
