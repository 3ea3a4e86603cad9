import Photos
import PhotosManagement

extension Command {
    static let export = Command(
        name: "export", operands: "SELECTION --output DIR", summary: "Copy assets out as ordinary files",
        details: """
            It writes originals and edits, byte for byte. A second run writes only what changed, and importing the
            folder gives back the assets with their metadata and albums. A TEMPLATE is a path without the extension,
            and may have {name}, {title}, {id}, {album}, {year}, {month}, {day} and {time}.
            """,
        options: Selection.options + [
            .folder, .originals, .current, .sidecars, .by, .template, .jpeg, .size, .preset, .network, .noLocation,
            .json,
        ],
        example: "photokit export --all --output /media/disk/Photos --by date --sidecars"
    ) { arguments in
        let selection = try Selection(arguments, onlyReads: true).required()
        let options = try PhotoExporter.Options(arguments)
        guard
            let folder = try arguments.value(.folder, form: "a folder", { $0.isEmpty ? nil : URL(fileURLWithPath: $0) })
        else { throw UsageError("--output is missing") }
        try arguments.withLibrary { library in
            let exporter = PhotoExporter(library: library, options: options)
            let bar = ProgressBar()
            let interruption = Interruption { exporter.cancel() }
            defer { withExtendedLifetime(interruption, bar.erase) }
            let summary = try exporter.run(
                selection.fetch(), to: folder,
                progress: { bar.draw(done: $0, of: $1, fraction: Double($0) / Double($1)) },
                report: arguments.has(.json) ? printJSON : printIfNoteworthy)
            Terminal.note(describe(summary))
            if summary.count(of: .failed) > 0 || summary.wasCancelled { throw PartialFailure() }
        }
    }
}

extension Option {
    fileprivate static let folder = Option("output", "DIR", takesFile: true, summary: "The folder, made if need be")
    fileprivate static let originals = Option("original", summary: "Leave the edits out")
    fileprivate static let current = Option("current", summary: "Of an edited asset, write only the edit")
    fileprivate static let sidecars = Option("sidecars", summary: "Write an XMP file beside each asset")
    fileprivate static let by = Option("by", "date|album", summary: "Sort into folders by year and month, or by album")
    fileprivate static let template = Option("name", "TEMPLATE", summary: "Such as {year}/{month}-{day}/{name}")
    fileprivate static let jpeg = Option("jpeg", summary: "Write each still as one JPEG, with its date")
    fileprivate static let size = Option("size", "N", summary: "With --jpeg, at most N pixels on the long side")
    fileprivate static let preset = Option("preset", "NAME", summary: "Convert videos, such as to 1280x720")
    fileprivate static let noLocation = Option("no-location", summary: "Leave places out of all that is written")
}

extension PhotoExporter.Options {
    fileprivate init(_ arguments: Arguments) throws {
        for (one, other) in [(Option.originals, Option.current), (.by, .template)]
        where arguments.has(one) && arguments.has(other) {
            throw UsageError("--\(one.name) and --\(other.name) do not go together")
        }
        let layouts = [("date", "{year}/{month}/{name}"), ("album", "{album}/{name}")]
        let layout = try arguments.choice(.by, among: layouts, form: "date or album")
        let fullNames = AVAssetExportSession.allExportPresets()
        let shortNames = fullNames.map { String($0.dropFirst("AVAssetExportPreset".count)) }
        let preset = try arguments.choice(
            .preset, among: Array(zip(shortNames + fullNames, fullNames + fullNames)),
            form: "one of " + shortNames.joined(separator: ", "))
        self.init(
            version: arguments.has(.originals) ? .original : arguments.has(.current) ? .current : .all,
            nameTemplate: try layout ?? arguments.text(.template) ?? "{name}", writesSidecars: arguments.has(.sidecars),
            videoPreset: preset, isNetworkAccessAllowed: arguments.has(.network))
        omitsLocations = arguments.has(.noLocation)
        convertsStillsToJPEG = arguments.has(.jpeg)
        longestJPEGSide = try arguments.value(.size, form: "a number of pixels, such as 2048") {
            Int($0).flatMap { (1...65_500).contains($0) ? $0 : nil }
        }
        guard convertsStillsToJPEG || longestJPEGSide == nil else { throw UsageError("--size needs --jpeg") }
        do { try validate() } catch { throw UsageError(error.localizedDescription) }
    }
}

private func printJSON(_ entry: ExportEntry) {
    let object: JSONObject = [
        "path": entry.path, "outcome": entry.outcome.rawValue, "asset": entry.assetIdentifier,
        "reason": entry.reason?.namingNetworkFlag,
    ]
    Terminal.print(object.line)
    Terminal.flush()
}

private func printIfNoteworthy(_ entry: ExportEntry) {
    guard let reason = entry.reason, entry.outcome != .moved else { return }
    Terminal.note("\(entry.outcome.rawValue): \(entry.path): \(reason.namingNetworkFlag)".printable)
}

private func describe(_ summary: ExportSummary) -> String {
    let head = "Wrote \(counted(summary.count(of: .written), "file")) (\(byteSize(summary.writtenBytes)))"
    let others = ExportEntry.Outcome.allCases.filter { $0 != .written && summary.count(of: $0) > 0 }
    return ([head] + others.map { "\(summary.count(of: $0)) \($0.rawValue)" }).joined(separator: ", ")
        + (summary.wasCancelled ? ". Stopped early: run it again to go on." : ".")
}
