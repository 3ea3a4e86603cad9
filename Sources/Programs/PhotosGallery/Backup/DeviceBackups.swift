import Photos
import PhotosManagement

/// Takes the files that devices send into one library, and keeps each device's listing.
///
/// Nothing here removes or replaces an asset. A photo or a video is imported, and its entry is only a note of that. Any
/// other file is kept in the device's folder, since an app may delete what has been acknowledged. It may be a photo in
/// a format that the library does not know, so it is only set aside when the device deletes or overwrites it.
final class DeviceBackups: @unchecked Sendable {
    /// An app moves a file to its real name straight after sending it. A later move changes only the listing.
    private static let renamingSeconds = 3600.0

    private let library: PHPhotoLibrary
    private let lock = NSLock()
    private var listings: [Device.ID: DeviceListing] = [:]
    /// The files of one shot are taken one after another, so that each finds those that came before it.
    private let shots = NameLocks()

    init(library: PHPhotoLibrary) { self.library = library }

    func listing(of device: Device) -> DeviceListing {
        lock.withLock {
            let listing = listings[device.id] ?? DeviceListing(of: device, inLibraryAt: library.url)
            listings[device.id] = listing
            return listing
        }
    }

    /// Records a file that came by the API.
    func noteUpload(from device: Device) throws { try listing(of: device).change { _ in [.upload(at: Date())] } }

    /// Stores a whole file, and returns when it is durable.
    func put(_ incoming: IncomingFile, at path: DAVPath, modifiedAt: Date?, from device: Device) throws {
        let listing = listing(of: device)
        var file = ListingTree.File(size: incoming.length, modifiedAt: modifiedAt ?? Date(), receivedAt: Date())
        try shots.withLock(on: shotKey(of: path, from: device)) {
            let imported = try importFile(incoming.url, describedBy: &file, at: path, from: device)
            if imported?.isTaken == true {
                try replace(at: path, with: file, in: listing)
                return try importSidecars(beside: path, from: device)
            }
            // A file that is named as a photo and cannot be read must not pass for one that is backed up.
            if let imported, imported.outcome == .failed, BackupName(path.name).isMedia { throw imported.refusal }
            guard try listing.read({ $0.activity.otherFiles }) < Limits.otherFiles else {
                throw HTTPError(
                    409, "a device may send at most \(Limits.otherFiles) files that are no photos or videos")
            }
            let name = UUID().uuidString
            file.keptAs = name
            try listing.folder.createPrivateFolder()
            try incoming.url.synchronize()
            try incoming.move(to: listing.folder.appending(path: name))
            try replace(at: path, with: file, in: listing)
        }
    }

    /// Moves an entry, and returns whether it took the place of another.
    func move(_ path: DAVPath, to destination: DAVPath, overwriting: Bool, from device: Device) throws -> Bool {
        let listing = listing(of: device)
        var replaced: ListingTree.Node?
        var moved: ListingTree.File?
        try listing.change(durably: true) { tree in
            guard let node = tree[path] else { throw HTTPError.notFound }
            guard !destination.isWithin(path), !path.isWithin(destination) else {
                throw HTTPError(403, "nothing can be moved onto or into itself")
            }
            guard !tree.isBlocked(destination), destination.names.count + node.depth <= Limits.pathDepth else {
                throw HTTPError(409, "the destination is below a file, or too deep")
            }
            replaced = tree[destination]
            guard overwriting || replaced == nil else { throw HTTPError(412, "the destination exists") }
            moved = node.file
            return [.move(path: path.names, to: destination.names)]
        }
        setAsideKeptFiles(below: replaced, named: destination.name, in: listing)
        try shots.withLock(on: shotKey(of: destination, from: device)) {
            try importKeptFile(at: destination, from: device)
            if let moved, moved.receivedAt.timeIntervalSinceNow > -Self.renamingSeconds {
                try followMove(of: moved, at: path, to: destination, from: device)
            }
            try importSidecars(beside: destination, from: device)
        }
        return replaced != nil
    }

    /// Gives a file that has just been imported its real name. It is then imported again from its real folder, since
    /// only so can it meet the other files of its shot.
    private func followMove(of file: ListingTree.File, at path: DAVPath, to destination: DAVPath, from device: Device)
        throws
    {
        let name = BackupName(destination.name).intended
        guard let id = file.asset, let oldName = file.importedAs, oldName != name || path.parent != destination.parent,
            let asset = PHAsset.existing([id]).first, !asset.isDeleted,
            let resource = PHAssetResource.assetResources(for: asset).first(where: { $0.originalFilename == oldName })
        else { return }
        let copy = try IncomingFile(at: library.uploadsFolderURL.appending(components: UUID().uuidString, "bytes"))
        try copy.append(contentsOf: library.openFile(of: resource))
        if oldName != name { try library.renameFile(oldName, to: name, ofAssetWithIdentifier: id) }
        var again = file
        _ = try importFile(copy.url, describedBy: &again, at: destination, from: device)
    }

    /// Takes an entry out of the listing. Its photos stay in the library.
    func remove(_ path: DAVPath, from device: Device) throws {
        let listing = listing(of: device)
        var removed: ListingTree.Node?
        try listing.change { tree in
            removed = tree[path]
            guard removed != nil else { throw HTTPError.notFound }
            return [.remove(path: path.names)]
        }
        setAsideKeptFiles(below: removed, named: path.name, in: listing)
    }

    /// Imports a file under the name that it is meant to have, and notes a new asset in its entry. Nil if it is not
    /// worth trying.
    private func importFile(_ url: URL, describedBy file: inout ListingTree.File, at path: DAVPath, from device: Device)
        throws -> ImportedUpload?
    {
        // Android keeps a small copy of each photo there.
        guard file.size > 0, !path.names.contains(".thumbnails") else { return nil }
        // Each of the device's folders is one folder to the import, so its files can pair by name. A name such as
        // `upload.tmp` says nothing of what belongs together.
        let folder = BackupName(path.name).hasKnownType ? path.parent.href(isFolder: true) : UUID().uuidString
        let group = "\(device.id)_\(Secret.digest(of: folder).prefix(16))_dav"
        let name = BackupName(path.name).intended
        let staged = library.uploadsFolderURL.appending(path: group).appending(component: name)
        let imported = try IncomingFile.lending(url, to: staged) { _ in
            try staged.setModificationDate(file.modifiedAt)
            return try library.useChecked { try library.importUpload(at: staged) }
        }
        if imported.outcome == .imported {
            file.asset = imported.report.asset
            file.importedAs = name
        }
        return imported
    }

    /// Tries a kept file again, as when it has been given its real name or its picture has come.
    private func importKeptFile(at path: DAVPath, from device: Device) throws {
        let listing = listing(of: device)
        guard var file = try listing.read({ $0[path]?.file }), let kept = file.keptAs else { return }
        let url = listing.folder.appending(path: kept)
        guard try importFile(url, describedBy: &file, at: path, from: device)?.isTaken == true else { return }
        file.keptAs = nil
        try replace(at: path, with: file, in: listing, keepingFormerFile: false)
        unlink(url.path)
    }

    /// Applies the sidecars and recipes that came before a picture.
    private func importSidecars(beside path: DAVPath, from device: Device) throws {
        for name in BackupName(path.name).sidecarNames {
            try importKeptFile(at: path.parent.appending(name), from: device)
        }
    }

    private func replace(
        at path: DAVPath, with file: ListingTree.File, in listing: DeviceListing, keepingFormerFile: Bool = true
    ) throws {
        var replaced: ListingTree.Node?
        try listing.change(durably: file.keptAs != nil) { tree in
            replaced = tree[path]
            guard !tree.isBlocked(path), replaced == nil || replaced?.file != nil else {
                throw HTTPError(409, "a folder has that name, or a file has the name of its folder")
            }
            return [.put(path: path.names, file: file)]
        }
        if keepingFormerFile { setAsideKeptFiles(below: replaced, named: path.name, in: listing) }
    }

    /// Moves the kept files of an entry that has left the listing to `removed/<day>-<random>/<name>`. One that cannot
    /// be moved stays where it is, and an empty one is deleted.
    private func setAsideKeptFiles(below node: ListingTree.Node?, named name: String, in listing: DeviceListing) {
        guard let node else { return }
        for (childName, child) in node.children { setAsideKeptFiles(below: child, named: childName, in: listing) }
        guard let file = node.file, let kept = file.keptAs else { return }
        let source = listing.folder.appending(path: kept)
        guard file.size > 0 else {
            unlink(source.path)
            return
        }
        let day = Date().ISO8601Format(.init().year().month().day())
        let folder = listing.folder.appending(components: "removed", "\(day)-\(kept)")
        try? folder.createPrivateFolder()
        rename(source.path, folder.appending(component: name).path)
    }

    private func shotKey(of path: DAVPath, from device: Device) -> String {
        "\(device.id) \(path.parent.href(isFolder: true)) \(BackupName(path.name).intended.prefix { $0 != "." }.lowercased())"
    }
}
