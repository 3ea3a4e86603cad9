import PhotosCore
import PhotosEngine

/// Orders a folder so that the files of one shot come together, the still first and the sidecars last.
struct SortedName: Comparable {
    let name: FilePath
    let shot: ShotName
    /// Why a file of this name is passed over.
    let ignoreReason: String?

    init(_ name: FilePath) {
        let text = name.description
        self.name = name
        shot = ShotName(text)
        // Most names are those of pictures, and a rescan makes one of these for each.
        ignoreReason =
            shot.part == .other || name.bytes.first == UInt8(ascii: ".") ? IgnoredNames.reason(forFile: text) : nil
    }

    static func == (left: Self, right: Self) -> Bool { left.name == right.name }

    static func < (left: Self, right: Self) -> Bool {
        guard left.shot.key == right.shot.key else { return left.shot.key < right.shot.key }
        return (left.shot.part, left.name) < (right.shot.part, right.name)
    }
}
