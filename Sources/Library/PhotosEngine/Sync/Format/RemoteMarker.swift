import Foundation
import PhotosRemote

/// The object that makes a store a remote. It tells one from an unmounted folder, and from another library's. It is
/// never encrypted.
struct RemoteMarker: Equatable {
    enum State: String {
        case current
        /// A library is being moved here, and not all of it has arrived.
        case filling
        /// The library has been moved from here.
        case moved
    }

    static let presentFormat = 2

    var format = presentFormat
    let library: String
    /// The fingerprint of the identity that opens the objects. Nil for a plain remote.
    let fingerprint: String?
    var state = State.current

    private static let name = "photokit-remote"
    private static let preamble = "OpenPhotoKit remote, format "

    init(library: String, fingerprint: String?, state: State) {
        self.library = library
        self.fingerprint = fingerprint
        self.state = state
    }

    /// Nil when the store has none. Throws for a newer format.
    init?(in store: any ObjectStore) throws {
        let data: Data
        do { data = try store.data(at: ObjectKey(Self.name), limit: 4096) } catch let error as StoreError
            where error.kind == .missing
        {
            return nil
        }
        let lines = String(decoding: data, as: UTF8.self).split(separator: "\n")
        /// Returns the rest of the line that starts with some words.
        func value(after start: String) -> String? {
            lines.first { $0.hasPrefix(start) }.map { String($0.dropFirst(start.count)) }
        }
        let version = value(after: Self.preamble).flatMap { Int($0) }
        if let version, version > Self.presentFormat {
            throw StoreError(
                .refused,
                "\(store) has format \(version), and this version of OpenPhotoKit reads up to \(Self.presentFormat): "
                    + "upgrade it")
        }
        guard let version, let id = value(after: "library ").flatMap(UUID.init(uuidString:)),
            let state = State(rawValue: value(after: "state ") ?? State.current.rawValue)
        else { throw StoreError(.corrupt, "\(Self.name) in \(store) is damaged") }
        format = version
        library = id.uuidString
        fingerprint = value(after: "encrypted ")
        self.state = state
    }

    func write(to store: any ObjectStore) throws {
        var text = "\(Self.preamble)\(format)\nlibrary \(library)\n"
        if let fingerprint { text += "encrypted \(fingerprint)\n" }
        if state != .current { text += "state \(state.rawValue)\n" }
        try store.put(Data(text.utf8), at: ObjectKey(Self.name))
    }

    /// Throws unless devices may write to the store.
    func requireCurrent(_ store: any ObjectStore) throws {
        switch state {
        case .current: return
        case .filling:
            throw StoreError(.refused, "\(store) is not complete: finish `photokit remote move` where it was begun")
        case .moved:
            throw StoreError(
                .refused,
                "the library has moved away from \(store): give its new place to `photokit remote set`, or finish "
                    + "`photokit remote move`")
        }
    }
}
