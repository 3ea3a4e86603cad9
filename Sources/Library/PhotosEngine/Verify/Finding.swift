import PhotosCatalog
import PhotosCore

/// One thing that is wrong with a library.
package struct Finding: Sendable {
    package enum Kind: String, Sendable {
        case catalog, missingFile, damagedFile, unknownFile, remote, cache
    }

    package let kind: Kind
    package let description: String
    /// The assets that it affects.
    package var assets: [AssetRecord] = []
    /// What was done about it. Nil while it stands.
    package var remedy: String?

    init(_ kind: Kind, _ description: String, assets: [AssetRecord] = [], remedy: String? = nil) {
        self.kind = kind
        self.description = description
        self.assets = assets
        self.remedy = remedy
    }
}

package struct VerificationOptions: Sendable {
    package var repairs = false
    /// Whether to read each remote copy back. Otherwise its length is checked.
    package var readsRemote = false

    package init(repairs: Bool = false, readsRemote: Bool = false) {
        self.repairs = repairs
        self.readsRemote = readsRemote
    }
}

package struct VerificationTotals: Sendable {
    package var assets = 0
    package var files = 0
    package var expectedFiles = 0
    /// Of the copies that were hashed.
    package var bytes = 0
    package var neverSeenFiles = 0
    package var thumbnailsMade = 0
}
