import Foundation
import PhotosRemote

/// The object that makes a store a remote. It tells one from an unmounted folder, and from another library's.
struct RemoteMarker {
    let library: String

    private static let name = "photokit-remote"
    private static let format = 1
    private static let preamble = "OpenPhotoKit remote, format "

    init(library: String) { self.library = library }

    /// Nil when the store has none. Throws for a newer format.
    init?(in store: any ObjectStore) throws {
        let data: Data
        do { data = try store.data(at: ObjectKey(Self.name), limit: 4096) } catch let error as StoreError
            where error.kind == .missing
        {
            return nil
        }
        let lines = String(decoding: data, as: UTF8.self).split(separator: "\n")
        let version = lines.first.flatMap { Int($0.trimmingPrefix(Self.preamble)) }
        if let version, version > Self.format {
            throw StoreError(
                .refused,
                "\(store) has format \(version), and this version of OpenPhotoKit reads up to \(Self.format): upgrade it"
            )
        }
        guard version != nil, lines.count > 1, let id = UUID(uuidString: String(lines[1].trimmingPrefix("library ")))
        else { throw StoreError(.corrupt, "\(Self.name) in \(store) is damaged") }
        library = id.uuidString
    }

    /// Writes the marker to a store, which must be empty.
    func claim(_ store: any ObjectStore) throws -> RemoteMarker {
        guard try store.list(prefix: "", after: nil, limit: 1).objects.isEmpty else {
            throw StoreError(.refused, "\(store) is not a remote, and is not empty")
        }
        try store.put(Data("\(Self.preamble)\(Self.format)\nlibrary \(library)\n".utf8), at: ObjectKey(Self.name))
        return self
    }
}
