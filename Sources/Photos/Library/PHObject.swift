import Foundation
import PhotosCatalog

/// An asset or a collection as it was when it was fetched. It never changes: fetch again to see a change.
open class PHObject: NSObject, NSCopying, @unchecked Sendable {
    /// The library that it came from. Nil for an object made with `init()`.
    package let library: PHPhotoLibrary?

    /// An empty object, for subclasses that stand in for real ones in tests.
    public override init() { library = nil }

    init(library: PHPhotoLibrary?) { self.library = library }

    /// A UUID and a suffix such as `/L0/001`. It never changes, and equality follows it.
    open var localIdentifier: String { "" }

    open override var hash: Int { localIdentifier.hashValue }

    open override func isEqual(_ object: Any?) -> Bool {
        guard let other = object as? PHObject else { return false }
        return self === other || (!localIdentifier.isEmpty && localIdentifier == other.localIdentifier)
    }

    open func copy(with zone: NSZone? = nil) -> Any { self }

    /// The value of any key that a predicate can name, and of the private keys that clients are known to read.
    ///
    /// An unknown key gives nil.
    open func value(forKey key: String) -> Any? { key == "localIdentifier" ? localIdentifier : nil }

    /// The same as ``value(forKey:)``.
    open func value(forKeyPath keyPath: String) -> Any? { value(forKey: keyPath) }
}

/// Stands for an object that a change block is creating. Afterwards its identifier fetches the real one.
open class PHObjectPlaceholder: PHObject, @unchecked Sendable {
    private let identifier: String

    public override init() {
        identifier = ""
        super.init()
    }

    init(_ identifier: String, library: PHPhotoLibrary) {
        self.identifier = identifier
        super.init(library: library)
    }

    open override var localIdentifier: String { identifier }
}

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

    /// Also accepts a bare UUID, in either case.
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
