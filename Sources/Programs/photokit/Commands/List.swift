import Photos
import PhotosSearch

extension Command {
    static let list = Command(
        name: "list", operands: "[SELECTION]", summary: "List assets, by default in order of addition",
        options: Selection.options + [.sort, .count, .json],
        example: "photokit list --where \"mediaType == 2 AND creationDate >= '2025-01-01'\" --sort duration:desc"
    ) { arguments in
        let selection = try Selection(arguments, onlyReads: true)
        let sorts = try arguments.all(.sort).flatMap { $0.split(separator: ",") }.map(sortDescriptor)
        try arguments.withLibrary { _ in
            let assets = try selection.fetch(sortedBy: sorts)
            if arguments.has(.count) {
                Terminal.print(String(assets.count))
            } else if arguments.has(.json) {
                let albums = AlbumTree()
                try printEach(of: assets) { try $0.json(albums: albums).line }
            } else if assets.count == 0 {
                Terminal.note(selection.isEmpty ? "No assets. Add some with `photokit import`." : "No assets match.")
                if selection.isLiteralSearch { Terminal.note(searchAdvice) }
            } else {
                Terminal.print(AssetReport.heading)
                try printEach(of: assets) { $0.line }
            }
        }
    }

    static let show = Command(
        name: "show", operands: "ID", summary: "Show one asset, with where its date came from", options: [.json],
        example: "photokit show B84E8479"
    ) { arguments in
        let id = try arguments.operands("ID")[0]
        try arguments.withLibrary { _ in
            let report = AssetReport(try Selection.asset(id))
            let albums = AlbumTree()
            Terminal.print(try arguments.has(.json) ? report.json(albums: albums).line : report.page(albums: albums))
        }
    }
}

extension Option {
    fileprivate static let sort = Option(
        "sort", "KEY[:desc]", summary: "Sort by a key, such as creationDate; may be repeated")
    fileprivate static let count = Option("count", summary: "Print only how many there are")
}

/// What a search of words has not looked at.
private var searchAdvice: String {
    AnalysisModel.allCases.allSatisfy(\.isInstalled)
        ? "To search by what the pictures show, use --like."
        : "To search by what the pictures show, or by faces and text in them, run `photokit models install`."
}

/// Prints a line for each asset, and stops at the first that cannot be read.
private func printEach(of assets: PHFetchResult<PHAsset>, as text: (AssetReport) throws -> String) throws {
    for index in 0..<assets.count {
        let line = try text(AssetReport(assets[index]))
        try PHPhotoLibrary.checkReads()
        Terminal.print(line)
    }
}

private func sortDescriptor(_ text: Substring) throws -> NSSortDescriptor {
    let parts = text.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(\.trimmed)
    guard let isAscending = ["asc": true, "desc": false][parts.dropFirst().first?.lowercased() ?? "asc"] else {
        let hint = parts[1].prefix(4).suggestion(among: ["desc", "asc"])
        throw UsageError("--sort needs KEY, KEY:asc or KEY:desc, not '\(text)'\(hint)")
    }
    do { return try .forAssets(key: parts[0], ascending: isAscending) } catch {
        throw UsageError("--sort: \(error)")
    }
}
