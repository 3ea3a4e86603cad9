import PhotosEngine

/// The files and folders that are passed over by name, each with the reason to report.
enum Clutter {
    private static let systemFiles: Set = [".ds_store", "thumbs.db", "desktop.ini", ".picasa.ini", ".nomedia"]
    private static let previewFolders: Set = ["@eadir", ".@__thumb", ".thumbnails", ".appledouble", "__macosx"]
    private static let trashFolders: Set = [".trash", ".trashes", "$recycle.bin", "#recycle", "@recycle"]

    static func reason(forFile name: String) -> String? {
        if name.hasPrefix("._") { return "it holds the Finder's notes on another file" }
        if systemFiles.contains(name.lowercased()) { return "it is a file manager's own file" }
        return switch FileName(name).fileExtension.lowercased() {
        case "xmp": "it is an XMP sidecar, and import does not apply sidecars"
        case "aae": "it is the recipe of an Apple edit, and import does not apply sidecars"
        case "json": "it is JSON, and import does not apply sidecars"
        case "thm": "it is a camera's thumbnail of another file"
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
