import PhotosCore

/// A file that describes the picture of its name, with what was read from it.
struct NamedSidecar<Content> {
    let path: FilePath
    let content: Content
}

/// The sidecars of one ``ServiceFolder`` that no picture has taken yet.
///
/// Such a folder joins all that have its name, in any part, and two of them may each have a picture of one name. So a
/// sidecar goes to a picture elsewhere only if none of its name lies beside it.
struct UnclaimedSidecars<Content> {
    private var byKey: [String: [NamedSidecar<Content>]]
    /// The folders that have a picture with each key.
    private var places: [String: Set<FilePath>] = [:]
    private let keysOfPicture: (String) -> [String]

    /// - Parameters:
    ///   - keyOfSidecar: What a sidecar's name says of its picture.
    ///   - keysOfPicture: The keys that fit a picture's name.
    init(
        _ sidecars: [NamedSidecar<Content>], among pictures: [ServiceFile], keyOfSidecar: (String) -> String,
        keysOfPicture: @escaping (String) -> [String]
    ) {
        byKey = Dictionary(grouping: sidecars) { keyOfSidecar($0.path.name) }
        self.keysOfPicture = keysOfPicture
        for picture in pictures where !sidecars.isEmpty {
            for key in keysOfPicture(picture.name) { places[key, default: []].insert(picture.path.parent) }
        }
    }

    /// Those that are left, by name.
    var paths: [FilePath] { byKey.values.joined().map(\.path).sorted { $0.name < $1.name } }

    /// Takes the sidecars of a picture, in the order of its keys.
    mutating func claim(for picture: ServiceFile) -> [NamedSidecar<Content>] {
        keysOfPicture(picture.name).flatMap { key in
            let neighbours = places[key] ?? []
            let sidecars = byKey[key] ?? []
            func fits(_ sidecar: NamedSidecar<Content>) -> Bool {
                sidecar.path.parent == picture.path.parent || !neighbours.contains(sidecar.path.parent)
            }
            if !sidecars.isEmpty { byKey[key] = sidecars.filter { !fits($0) } }
            return sidecars.filter(fits)
        }
    }
}
