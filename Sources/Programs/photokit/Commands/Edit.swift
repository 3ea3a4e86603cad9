import Photos
import PhotosEditing
import PhotosManagement

extension Command {
    static let edit = Command(
        name: "edit", operands: "SELECTION", summary: "Adjust, crop, turn or trim assets, keeping their originals",
        details: """
            The crop and the trim refer to the asset as it looks now, and the turn and the flip come after the crop.
            The sliders, the look and the angle are set to the values given, and the others stay as they were. Each
            edit is rendered afresh from the original, so repeated edits lose no quality. N is from -1 to 1.
            --crop, --trim and --revert take one asset.
            """,
        options: Selection.options + Slider.allCases.map(Option.init) + [
            .look, .auto, .noAuto, .copyFrom, .straighten, .flip, .rotate, .crop, .trim, .revert, .network, .yes,
        ],
        example: "photokit edit 3F2A --exposure 0.5 --straighten -2 --crop 3000x2000+500+400"
    ) { arguments in
        let selection = try Selection(arguments).required()
        var steps = try AssetEdit(arguments)
        let model = try arguments.text(.copyFrom)
        guard (steps.isEmpty && model == nil) == arguments.has(.revert) else {
            throw UsageError(
                arguments.has(.revert)
                    ? "--revert stands alone" : "say what to do, such as --auto, --rotate, --crop, --trim or --revert")
        }
        try arguments.withLibrary { library in
            if let model { try steps.fillSettings(from: Selection.asset(model)) }
            let selected = try selection.fetch()
            if selected.count == 1 { return try edit(selected[0], by: steps, in: library) }
            guard steps.crop == nil, steps.trim == nil, !arguments.has(.revert) else {
                throw Failure("\(counted(selected.count, "asset")) selected, and --crop, --trim and --revert take one")
            }
            let assets = try selected.changeable(by: .content)
            try arguments.confirm("Edit \(assets.count) assets?", assetCount: assets.count)
            var hasFailed = false
            for asset in assets {
                do {
                    try edit(asset, by: steps, in: library)
                } catch let error as EditError where error.isInterruption {
                    throw error
                } catch {
                    Terminal.printError(error.localizedDescription.namingNetworkFlag)
                    hasFailed = true
                }
            }
            if hasFailed { throw PartialFailure() }
        }
    }

    /// Edits one asset, or reverts it if there are no steps, and says how it is now.
    private static func edit(_ asset: PHAsset, by steps: AssetEdit, in library: PHPhotoLibrary) throws {
        if steps.isEmpty {
            try fetchOriginalsForRevert(of: asset, in: library, allowsNetwork: steps.isNetworkAccessAllowed)
            try AssetEdit.revert(asset, in: library)
        } else {
            try steps.apply(to: asset, in: library, exporting: exportWithProgressBar)
        }
        let now = try Selection.asset(asset.localIdentifier)
        let length = now.mediaType == .video ? String(format: ", %.2f s", now.duration) : ""
        let state = now.hasAdjustments ? "edited" : "the original"
        Terminal.note("\(now.filename.printable) is \(state): \(now.pixelWidth)x\(now.pixelHeight)\(length).")
    }
}

extension Option {
    fileprivate static let rotate = Option("rotate", "DEGREES", summary: "Turn clockwise, by a multiple of 90")
    fileprivate static let crop = Option("crop", "WxH+X+Y", summary: "Keep this part, in pixels from the top left")
    fileprivate static let trim = Option("trim", "FROM-TO", summary: "Keep this part of a video, as in 2.5-1:10 or 3-")
    fileprivate static let revert = Option("revert", summary: "Remove every edit")
    fileprivate static let straighten = Option("straighten", "DEGREES", summary: "Tilt clockwise, from -45 to 45")
    fileprivate static let flip = Option("flip", summary: "Mirror left and right")
    fileprivate static let auto = Option("auto", summary: "Enhance light and colour automatically")
    fileprivate static let noAuto = Option("no-auto", summary: "Turn automatic enhancement off")
    fileprivate static let look = Option(
        "look", "NAME", summary: Look.allCases.map(\.rawValue).joined(separator: ", "))
    fileprivate static let copyFrom = Option(
        "copy-from", "ID", summary: "Take the light, colour and look of this asset")

    fileprivate init(_ slider: Slider) {
        let summary =
            switch slider {
            case .exposure: "Brighten by this many stops, from -5 to 5"
            case .contrast: "More or less contrast"
            case .highlights: "Brighten or darken the light parts"
            case .shadows: "Brighten or darken the dark parts"
            case .saturation: "More or less colour; -1 is black and white"
            case .warmth: "Towards orange, or towards blue"
            case .tint: "Towards magenta, or towards green"
            case .fade: "Lift black towards grey, from 0 to 1"
            }
        self.init(slider.rawValue, slider == .exposure ? "EV" : "N", summary: summary)
    }
}

extension AssetEdit {
    fileprivate init(_ arguments: Arguments) throws {
        self.init()
        isNetworkAccessAllowed = arguments.has(.network)
        quarterTurns = try arguments.value(.rotate, form: "a multiple of 90") {
            Int($0).flatMap { $0.isMultiple(of: 90) ? $0 / 90 : nil }
        }
        crop = try arguments.value(.crop, form: "a size and a corner in pixels, such as 800x600+10+20") { text in
            guard let match = text.wholeMatch(of: /([1-9][0-9]*)x([1-9][0-9]*)\+([0-9]+)\+([0-9]+)/) else { return nil }
            let numbers = [match.3, match.4, match.1, match.2].compactMap { Double($0) }
            return CGRect(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
        }
        trim = try arguments.value(.trim, form: "two rising times, such as 2.5-1:10") { text in
            let ends = text.split(separator: "-", omittingEmptySubsequences: false)
            guard ends.count == 2, let start = ends[0].isEmpty ? 0 : Self.seconds(ends[0]),
                let end = ends[1].isEmpty ? .infinity : Self.seconds(ends[1]), start < end
            else { return nil }
            return start..<end
        }
        flips = arguments.has(.flip)
        angle = try arguments.value(.straighten, form: "a number of degrees", Self.number)
        for slider in Slider.allCases {
            sliders[slider] = try arguments.value(Option(slider), form: "a number, such as -0.5", Self.number)
        }
        look = try arguments.choice(.look, among: Look.allCases.map { ($0.rawValue, $0) })
        if arguments.has(.auto), arguments.has(.noAuto) { throw UsageError("give --auto or --no-auto, not both") }
        isAutomatic = arguments.has(.auto) ? true : arguments.has(.noAuto) ? false : nil
        do { try checkRanges() } catch { throw UsageError("--\(error.localizedDescription)") }
    }

    /// Reads a decimal number. Many people write its point as a comma, and a word processor its minus as a dash.
    private static func number(_ text: String) -> Double? {
        let plain = text.replacing(",", with: ".").replacing(/^[−–]/, with: "-")
        return plain.wholeMatch(of: /[+-]?[0-9]*\.?[0-9]+/) == nil ? nil : Double(plain)
    }

    /// Reads a time such as `2.5`, `1:10` or `1:02:03` as seconds.
    private static func seconds(_ text: Substring) -> Double? {
        guard text.wholeMatch(of: /([0-9]+:){0,2}[0-9]*\.?[0-9]+/) != nil else { return nil }
        return text.split(separator: ":").compactMap { Double($0) }.reduce(0) { $0 * 60 + $1 }
    }
}

/// Makes sure that an edited asset's originals are on this machine, without which it cannot be reverted.
private func fetchOriginalsForRevert(of asset: PHAsset, in library: PHPhotoLibrary, allowsNetwork: Bool) throws {
    let files = PHAssetResource.assetResources(for: asset)
    guard asset.hasAdjustments, files.contains(where: { [.photo, .video].contains($0.type) && $0.location == .remote })
    else { return }
    guard allowsNetwork else {
        throw Failure(
            "the original of \(asset.filename) is only in remote storage, and only --network allows a download")
    }
    let assets = PHAsset.fetchAssets(withLocalIdentifiers: [asset.localIdentifier], options: Selection.everything)
    try library.downloadOriginals(of: assets)
}

/// Runs an export with a progress bar, and stops it at Ctrl-C.
private func exportWithProgressBar(_ session: AVAssetExportSession) {
    let bar = ProgressBar()
    let interruption = Interruption { session.cancelExport() }
    session.exportAndWait { progress in
        bar.draw(done: Int(progress * 100), of: 100, fraction: progress)
        return true
    }
    withExtendedLifetime(interruption) { bar.erase() }
}
