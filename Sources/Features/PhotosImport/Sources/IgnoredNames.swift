import PhotosEngine

/// The files and folders that are passed over by name, each with the reason to report.
enum IgnoredNames {
    private static let systemFiles: Set = [".ds_store", "thumbs.db", "desktop.ini", ".picasa.ini", ".nomedia"]
    private static let previewFolders: Set = [
        "@eadir", ".@__thumb", ".thumbnails", ".appledouble", "__macosx", "avchdtn", "avf_info",
    ]
    private static let trashFolders: Set = [".trash", ".trashes", "$recycle.bin", "#recycle", "@recycle"]

    static func reason(forFile name: String) -> String? {
        if name.hasPrefix("._") { return "it holds the Finder's notes on another file" }
        if name.hasPrefix(".trashed-") { return "it is in an Android phone's trash" }
        return switch FileName(name).fileExtension.folded {
        case "", "db", "ini": systemFiles.contains(name.lowercased()) ? "it is a file manager's own file" : nil
        case "json": "it is JSON, and no part of a Takeout or an export"
        case "thm": CardPreviews.thumbnailReason
        case "part", "partial", "crdownload": "it is an unfinished download"
        case "tmp": name.hasPrefix(".syncthing.") ? "it is an unfinished download" : nil
        default: nil
        }
    }

    static func reason(forFolder name: String) -> String? {
        let key = name.lowercased()
        if previewFolders.contains(key) || key.hasSuffix(".lrdata") {
            return "it is in \(name), where another program keeps previews and notes"
        }
        return trashFolders.contains(key) || key.hasPrefix(".trash-") ? "it is in the trash folder \(name)" : nil
    }
}
