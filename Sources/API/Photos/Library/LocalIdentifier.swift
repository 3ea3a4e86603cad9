import Foundation
import PhotosCatalog

/// How local identifiers are spelled.
package enum LocalIdentifier {
    package static func ofAsset(_ uuid: String) -> String { uuid + FilterKey.assetIdentifierSuffix }

    package static func of(_ kind: CollectionKind, _ uuid: String) -> String {
        switch kind {
        case .album, .smartAlbum: uuid + "/L0/040"
        case .folder: uuid + "/L0/020"
        case .moment: uuid + "/L0/060"
        case .momentCluster, .momentYear: uuid + "/L0/030"
        }
    }

    /// The UUID of a local identifier, in upper case. It also accepts a bare UUID, in either case.
    package static func uuid(in identifier: String) -> String {
        String(decoding: identifier.utf8.prefix { $0 != UInt8(ascii: "/") }, as: UTF8.self).uppercased()
    }

    /// The UUID in `assets-library://asset/asset.JPG?id=UUID&ext=JPG` or `assets-library://group/?id=UUID`.
    package static func uuid(inLegacyURL url: URL) -> String? {
        guard url.scheme?.lowercased() == "assets-library" else { return nil }
        let items = URLComponents(url: url, resolvingAgainstBaseURL: false)?.queryItems
        return items?.first { $0.name == "id" }?.value?.uppercased()
    }
}
