import Photos
import PhotosManagement

extension Command {
    static let status = Command(
        name: "status", summary: "Show counts and disk use", options: [.json], example: "photokit status"
    ) { arguments in
        try arguments.operands()
        try arguments.withLibrary { library in
            let status = try library.libraryStatus()
            let path = library.url.path
            Terminal.print(arguments.has(.json) ? status.json(path: path).line : status.page(path: path))
        }
    }
}

extension LibraryStatus {
    fileprivate func page(path: String) -> String {
        let assets =
            [counted(photos, "photo"), counted(videos, "video")] + (sounds > 0 ? [counted(sounds, "sound")] : [])
        let rows = [
            ["Library", "\(path) (format \(formatVersion))"],
            ["Assets", "\(photos + videos + sounds): \(assets.joined(separator: ", "))"],
            ["Marked", "\(counted(favorites, "favorite")), \(hidden) hidden, \(recentlyDeleted) in Recently Deleted"],
            ["Groups", "\(counted(albums, "album")), \(counted(moments, "moment"))"],
            [
                "Originals",
                "\(byteSize(fileBytes)) in \(counted(files, "file"))"
                    + (damagedFiles > 0 ? ", \(damagedFiles) damaged" : ""),
            ],
            ["Catalog", byteSize(catalogBytes)],
            ["Cache", byteSize(cacheBytes)],
        ]
        let missing =
            "the originals of \(counted(missingOriginals, "asset")): `photokit list --missing --all` names them"
        return Table(rows + (missingOriginals > 0 ? [["Missing", missing]] : []) + remoteRows).text
    }

    private var remoteRows: [[String]] {
        guard let remote else { return [] }
        let lost = "\(counted(lostFiles, "file")), neither here nor in the remote: `photokit sync` names them"
        return [
            ["Remote", remote + (isRemoteEncrypted ? " (encrypted)" : "")],
            ["Only there", "\(byteSize(remoteBytes)) in \(counted(remoteFiles, "file"))"],
            ["Waiting", "\(byteSize(waitingBytes)) in \(counted(waitingFiles, "file")) to upload"],
            ["Budget", storageBudget.map { "\(byteSize($0)) of originals" } ?? "none"],
        ] + (lostFiles > 0 ? [["Lost", lost]] : [])
    }

    fileprivate func json(path: String) -> JSONObject {
        [
            "library": path, "formatVersion": formatVersion, "assets": photos + videos + sounds, "photos": photos,
            "videos": videos, "sounds": sounds, "favorites": favorites, "hidden": hidden,
            "recentlyDeleted": recentlyDeleted, "albums": albums, "moments": moments, "files": files,
            "fileBytes": fileBytes, "damagedFiles": damagedFiles, "catalogBytes": catalogBytes,
            "cacheBytes": cacheBytes, "remote": remote, "remoteFiles": remoteFiles, "remoteBytes": remoteBytes,
            "waitingFiles": waitingFiles, "waitingBytes": waitingBytes, "storageBudget": storageBudget,
            "remoteEncrypted": isRemoteEncrypted, "lostFiles": lostFiles, "missingOriginals": missingOriginals,
        ]
    }
}
