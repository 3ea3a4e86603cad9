import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// A turn that a photo manager has stored beside a picture, and that is still to be made into an edit.
struct PendingTurn: Sendable {
    /// The date of every edit that is such a turn. With it, two devices that make one turn make the same files, and the
    /// turn can be told from a person's own edit.
    static let editDate = Date(timeIntervalSinceReferenceDate: 0)

    let asset: AssetID
    /// What to do to the picture as its file shows it.
    let turn: Orientation
    /// The file that states it, as the report names it.
    let statedIn: FilePath
    /// A sidecar to record as read once the turn is made. Until then, the next import reads it again.
    var sidecar: Origin?
}

extension IntakeBatch {
    /// Plans a turn that a sidecar states. Returns nil if the last import has dealt with the same one, so a person who
    /// reverts it is not overruled, or if the asset has another edit.
    func pendingTurn(_ turn: Orientation, of asset: AssetRecord, statedIn path: FilePath) throws -> PendingTurn? {
        let last = try transaction.importedValue(of: .turn, in: asset.id).flatMap { Int($0) }
        guard turn.rawValue != last ?? Orientation.up.rawValue, asset.mediaType != .audio,
            !asset.subtypes.contains(.animation), asset.takesTurns
        else { return nil }
        // The turn was made on another device, and a person has reverted it.
        if last == nil, asset.adjustment == nil, try transaction.hasSyncedEdit(asset) { return nil }
        return PendingTurn(asset: asset.id, turn: turn, statedIn: path)
    }

    /// Plans the turn that an XMP file states, by comparing its orientation with that of the file that it describes.
    func pendingTurn(from xmp: XMP, at path: FilePath, of asset: AssetRecord) throws -> PendingTurn? {
        let resources = try transaction.resources(of: asset.id)
        let describedName = FileName(path.name).stem.folded
        // Editors write `a.xmp` for a RAW file, and write into a JPEG itself.
        guard
            let file = resources.first(where: { $0.filename.folded == describedName })
                ?? resources.first(where: { $0.role == .alternatePhoto }) ?? resources.first(where: \.role.isMain),
            file.role.isMain || file.role == .alternatePhoto,
            let stated = xmp.orientation(forPixelsSized: file.orientation.upright(file.size))
        else { return nil }
        // These formats keep their turn outside EXIF, and programs write an orientation of 1 for any of them.
        let format = FileFormat(uti: file.contentType)
        let turnsByItself = format?.mediaType != .image || [.heic, .heif, .avif, .jpegXL].contains(format)
        let turn = stated == .up && turnsByItself ? .up : file.orientation.inverse.followed(by: stated)
        return try pendingTurn(turn, of: asset, statedIn: path)
    }

    /// Takes the turns off the assets of a shot that is about to gain a file, since an edit would keep the file out.
    /// The sidecars count as unread again, so they turn whatever the asset has become.
    func removeTurns(ofShot key: String, in folder: FilePath) throws {
        for asset in try transaction.assets(importedFrom: folder, stem: key)
        where asset.hasImportedTurn && asset.trashedAt == nil {
            try transaction.removeEdit(of: asset, because: .reverted)
            try transaction.setImportedValue(String(Orientation.up.rawValue), of: .turn, in: asset.id)
            try transaction.forgetSidecars(of: asset.id)
        }
    }
}

extension AssetRecord {
    var hasImportedTurn: Bool { adjustment?.date == PendingTurn.editDate }
    /// Whether it has no edit, or only a turn that an import has made.
    var takesTurns: Bool { adjustment == nil || hasImportedTurn }
}
