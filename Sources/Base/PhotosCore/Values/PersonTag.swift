import Foundation

/// A named person in a picture, and where the face is if that is known.
package struct PersonTag: Hashable, Sendable, Codable {
    package let name: String
    /// As in XMP, it refers to the pixels as they are stored, before any orientation is applied.
    package var region: PictureRegion?

    /// Returns nil for a name that is empty, or that a photo manager gives to a face that nobody has named.
    package init?(name: String, region: PictureRegion? = nil) {
        self.name = name.trimmingCharacters(in: .whitespacesAndNewlines).precomposedStringWithCanonicalMapping
        self.region = region
        guard !["", "unknown", "unconfirmed", "ignored"].contains(self.name.lowercased()) else { return nil }
    }
}

extension [PersonTag] {
    /// The tags without repeats, and without the bare name of a person whose face has a region.
    package var distinct: [PersonTag] {
        let located = Set(filter { $0.region != nil }.map(\.name))
        return filter { $0.region != nil || !located.contains($0.name) }.withoutRepeats
    }
}

/// What the library's owner has said of one person in one picture.
package struct PersonDecision: Hashable, Sendable, Codable {
    /// The UUID of the person's album.
    package var person: String
    /// False if the owner has said that this is not the person.
    package let isPresent: Bool
    /// The face that was meant, in the upright picture as it was shown.
    package let face: PictureRegion?

    package init(person: String, isPresent: Bool, face: PictureRegion?) {
        self.person = person
        self.isPresent = isPresent
        self.face = face
    }
}

/// A value of which the catalog stores a list as JSON.
package protocol StoredAsJSON: Codable {}

extension PersonTag: StoredAsJSON {}
extension PersonDecision: StoredAsJSON {}

extension Array where Element: StoredAsJSON {
    /// Nil for an empty list.
    package var json: String? {
        guard !isEmpty else { return nil }
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return (try? encoder.encode(self)).map { String(decoding: $0, as: UTF8.self) }
    }

    package init(json: String?) {
        self = json.flatMap { try? JSONDecoder().decode(Self.self, from: Data($0.utf8)) } ?? []
    }
}
