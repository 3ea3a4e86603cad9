import Photos
import PhotosSearch

extension Command {
    static let models: [Command] = [listModels, installModels]

    private static let listModels = Command(
        name: "models list", summary: "List the models for content, faces and text, with their sizes and licences",
        options: [.json], example: "photokit models list"
    ) { arguments in
        try arguments.operands()
        guard arguments.has(.json) else {
            let rows = AnalysisModel.allCases.map { [$0.rawValue, $0.state, byteSize($0.downloadBytes), $0.credit] }
            return Terminal.print(Table([["MODEL", "STATE", "DOWNLOAD", "MADE OF"]] + rows).text)
        }
        for model in AnalysisModel.allCases {
            let state = model.state
            let json: JSONObject = [
                "name": model.rawValue, "version": model.version, "installed": state == "installed", "state": state,
                "downloadBytes": model.downloadBytes, "installedBytes": model.installedBytes, "licence": model.credit,
            ]
            Terminal.print(json.line)
        }
    }

    private static let installModels = Command(
        name: "models install", summary: "Download the models, which then run on this machine alone",
        details: """
            It says the sizes and licences first, and on a terminal it asks. An interrupted download goes on from where
            it stopped. Models are kept in PHOTOKIT_MODELS, or else in photokit/models in your data folder.
            """,
        options: [.onlyModels, .modelSource, .yes], example: "photokit models install"
    ) { arguments in
        try arguments.operands()
        let wanted = try arguments.chosenModels().filter { $0.state != "installed" }
        guard !wanted.isEmpty else { return Terminal.note("The models are installed already.") }
        if let folder = try arguments.text(.modelSource) {
            try install(wanted, from: URL(fileURLWithPath: folder), mayLackSome: !arguments.has(.onlyModels))
        } else {
            try download(wanted, arguments: arguments)
        }
    }

    /// Installs the models whose files are in a folder.
    private static func install(_ models: [AnalysisModel], from folder: URL, mayLackSome: Bool) throws {
        let names: [String]
        do { names = try FileManager.default.contentsOfDirectory(atPath: folder.path) } catch {
            throw Failure("cannot read the folder \(folder.path): \(error.localizedDescription)")
        }
        let hasAnyModel = AnalysisModel.allCases.contains { $0.fileNames.allSatisfy(names.contains) }
        try forEach(models) { model in
            let missing = model.fileNames.filter { !names.contains($0) }
            let lack = "\(folder.path) lacks \(missing.joined(separator: " and ")), for the \(model) model"
            guard missing.isEmpty else {
                guard mayLackSome, hasAnyModel else { throw Failure(lack) }
                return Terminal.note("Left out: \(lack).")
            }
            Terminal.note("Installing the \(model) model, \(byteSize(model.installedBytes)): \(model.credit).")
            try model.install(from: folder)
        }
    }

    private static func download(_ models: [AnalysisModel], arguments: Arguments) throws {
        for model in models {
            let hosts = model.hosts.joined(separator: " and ")
            Terminal.note("The \(model) model is \(byteSize(model.downloadBytes)) from \(hosts): \(model.credit).")
        }
        let installed = byteSize(models.map(\.installedBytes).reduce(0, +))
        Terminal.note("They will take \(installed) in \(AnalysisModel.folderURL.path.printable).")
        try arguments.confirm("Download them?")
        try forEach(models) { model in
            let bar = ProgressBar()
            defer { bar.erase() }
            let total = model.downloadBytes
            try model.download { bytes in
                bar.draw(
                    done: bytes / 1_000_000, of: total / 1_000_000, fraction: Double(bytes) / Double(total),
                    bytes: bytes)
            }
            bar.erase()
            Terminal.note("Installed the \(model) model.")
        }
    }

    /// Tries every model, even if one fails.
    private static func forEach(_ models: [AnalysisModel], _ install: (AnalysisModel) throws -> Void) throws {
        var hasFailed = false
        for model in models {
            do { try install(model) } catch {
                Terminal.printError((error as? any LocalizedError)?.errorDescription ?? error.localizedDescription)
                hasFailed = true
            }
        }
        if hasFailed { throw PartialFailure() }
        Terminal.note("`photokit analyze` now looks at your photos, and so does a running gallery.")
    }
}

extension Option {
    static let onlyModels = Option("only", "MODEL,…", summary: "Some of content, faces and text")
    fileprivate static let modelSource = Option(
        "from", "DIR", takesFile: true, summary: "Take the makers' files from a folder, and download nothing")
}

extension Arguments {
    /// The models that `--only` names, or else all.
    func chosenModels() throws -> [AnalysisModel] {
        let names = all(.onlyModels).flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }
        let choices = AnalysisModel.allCases.map { ($0.rawValue, $0) }
        let chosen = try names.map { try Option.onlyModels.choose($0.trimmed, among: choices) }
        return AnalysisModel.allCases.filter { chosen.isEmpty || chosen.contains($0) }
    }
}

extension AnalysisModel {
    /// It reads the whole model to tell.
    fileprivate var state: String { !isInstalled ? "absent" : (try? verify()) == nil ? "damaged" : "installed" }
}
