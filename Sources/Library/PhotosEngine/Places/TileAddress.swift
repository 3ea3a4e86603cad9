import Foundation

/// The address of a server of map tiles, with `{z}`, `{x}` and `{y}` in the places of a tile's numbers.
package struct TileAddress: Sendable {
    package let template: String
    /// The scheme, the host and the port. A host that starts with `{s}` has `*` there.
    package let origin: String

    /// Nil for any other address. A content security policy will name the origin, so its characters are limited.
    package init?(_ text: String) {
        // A browser that copies an address escapes its braces.
        let template = text.trimmingCharacters(in: .whitespacesAndNewlines).replacing(/%7[Bb]/, with: "{")
            .replacing(/%7[Dd]/, with: "}")
        let form = #/(?i)(https?://(?:\{s\}\.)?[a-z0-9][a-z0-9.-]*(?::[0-9]{1,5})?)(/[!-~]*)/#
        guard template.utf8.count <= 2000, let parts = template.wholeMatch(of: form),
            ["{z}", "{x}", "{y}"].allSatisfy({ parts.2.contains($0) }),
            !template.replacing(/\{[szxyr]\}/, with: "").contains(where: "{}".contains)
        else { return nil }
        self.template = template
        origin = String(parts.1).replacing("{s}", with: "*")
    }
}
