import Photos
import PhotosSearch

extension Command {
    static let duplicates = Command(
        name: "duplicates", summary: "List copies of one picture, and similar shots",
        details: "Each group has the best asset first. Nothing is changed until you run `photokit duplicates merge`.",
        options: [.json], example: "photokit duplicates"
    ) { arguments in
        _ = try arguments.operands()
        try arguments.withLibrary { library in
            let groups = try library.duplicateGroupsShowingProgress()
            if arguments.has(.json) {
                for group in groups {
                    let json: JSONObject = [
                        "kind": group.kind.rawValue, "assets": group.assets.map(\.localIdentifier),
                        "safeToMerge": group.isSafeToMerge,
                    ]
                    Terminal.print(json.line)
                }
            } else if groups.isEmpty {
                Terminal.note("There are no duplicates.")
            } else {
                Terminal.print(
                    Table([["GROUP", "ID", "SIZE", "BYTES", "FILES", "NAME"]] + groups.flatMap(\.rows)).text)
            }
        }
    }

    static let mergeDuplicates = Command(
        name: "duplicates merge", operands: "[ID ID…]",
        summary: "Keep the first asset, with the albums, flags and words of the others, and delete those",
        details: "The others go to Recently Deleted. `photokit undo` takes the merge back.",
        options: [.same, .yes], example: "photokit duplicates merge 3F2A 9C41"
    ) { arguments in
        if arguments.has(.same) { return try mergeEveryGroupOfCopies(arguments) }
        let ids = try arguments.operands("ID", "ID", andMore: true)
        try arguments.withLibrary { library in
            let assets = try ids.map(Selection.asset)
            let others = Set(assets.map(\.localIdentifier)).count - 1
            guard others > 0 else { throw UsageError("name at least two different assets") }
            try library.mergeDuplicates(assets)
            Terminal.note("Kept \(assets[0].filename), and moved \(counted(others, "asset")) to Recently Deleted.")
        }
    }

    private static func mergeEveryGroupOfCopies(_ arguments: Arguments) throws {
        try arguments.operands()
        try arguments.withLibrary { library in
            let copies = try library.duplicateGroupsShowingProgress().filter { $0.kind == .same }
            guard !copies.isEmpty else { return Terminal.note("No picture has copies.") }
            let groups = copies.filter(\.isSafeToMerge).map(\.assets)
            if groups.count < copies.count {
                Terminal.note(
                    "Left \(counted(copies.count - groups.count, "group")) in which each asset has something that "
                        + "another lacks. See `photokit duplicates`, and merge them by their IDs.")
            }
            guard !groups.isEmpty else { return }
            let others = groups.reduce(0) { $0 + $1.count - 1 }
            try arguments.confirm("Move \(counted(others, "asset")) to Recently Deleted?", assetCount: others)
            try library.mergeDuplicates(inGroups: groups)
            Terminal.note(
                "Kept \(counted(groups.count, "asset")), and moved \(counted(others, "asset")) to Recently Deleted.")
        }
    }
}

extension Option {
    fileprivate static let same = Option(
        "same", summary: "Merge every group of copies in which one is the best in every way")
}

extension PHPhotoLibrary {
    fileprivate func duplicateGroupsShowingProgress() throws -> [DuplicateGroup] {
        let bar = ProgressBar()
        defer { bar.erase() }
        return try duplicateGroups { bar.draw(done: $0, of: $1, fraction: Double($0) / Double($1)) }
    }
}

extension DuplicateGroup {
    /// One row of a table for each asset. Only the first has the kind, which shows where the group begins.
    fileprivate var rows: [[String]] {
        assets.enumerated().map { index, asset in
            [
                index == 0 ? kind.rawValue : "", String(asset.localIdentifier.prefix(8)),
                "\(asset.pixelWidth)x\(asset.pixelHeight)", byteSize(asset.extendedMetadata.dataSize),
                String(PHAssetResource.assetResources(for: asset).count), asset.filename,
            ]
        }
    }
}
