import Photos

extension Command {
    static let edit = Command(
        name: "edit", operands: "ID", summary: "Crop, turn or trim an asset, keeping its original",
        details: """
            The crop and the trim refer to the asset as it looks now, and the turn comes after the crop. Each edit is
            rendered afresh from the original, so repeated edits lose no quality.
            """,
        options: [.rotate, .crop, .trim, .revert], example: "photokit edit 3F2A --crop 3000x2000+500+400 --rotate 90"
    ) { arguments in
        let id = try arguments.operands("ID")[0]
        let steps = try EditSteps(arguments)
        guard steps.isEmpty == arguments.has(.revert) else {
            throw UsageError(
                steps.isEmpty ? "say what to do: --rotate, --crop, --trim or --revert" : "--revert stands alone")
        }
        try arguments.withLibrary { library in
            let asset = try Selection.asset(id)
            guard !asset.isDeleted, asset.canPerform(.content) else {
                throw Failure("\(asset.filename) cannot be edited: it is a sound, or is deleted, shared or synced")
            }
            let output = steps.isEmpty ? nil : try steps.output(for: asset)
            try library.performChangesAndWait {
                let request = PHAssetChangeRequest(for: asset)
                if let output { request.contentEditingOutput = output } else { request.revertAssetContentToOriginal() }
            }
            let now = try Selection.asset(asset.localIdentifier)
            let length = now.mediaType == .video ? String(format: ", %.2f s", now.duration) : ""
            let state = now.hasAdjustments ? "edited" : "the original"
            Terminal.note("\(now.filename.printable) is \(state): \(now.pixelWidth)x\(now.pixelHeight)\(length).")
        }
    }
}

extension Option {
    fileprivate static let rotate = Option("rotate", "DEGREES", summary: "Turn clockwise, by a multiple of 90")
    fileprivate static let crop = Option("crop", "WxH+X+Y", summary: "Keep this part, in pixels from the top left")
    fileprivate static let trim = Option("trim", "FROM-TO", summary: "Keep this part of a video, as in 2.5-1:10 or 3-")
    fileprivate static let revert = Option("revert", summary: "Remove every edit")
}

/// What one run of the command asks for.
private struct EditSteps {
    let quarterTurns: Int?
    let crop: CGRect?
    let trim: Range<Double>?

    var isEmpty: Bool { quarterTurns == nil && crop == nil && trim == nil }

    init(_ arguments: Arguments) throws {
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
    }

    private static func seconds(_ text: Substring) -> Double? {
        guard text.wholeMatch(of: /([0-9]+:){0,2}[0-9]*\.?[0-9]+/) != nil else { return nil }
        return text.split(separator: ":").compactMap { Double($0) }.reduce(0) { $0 * 60 + $1 }
    }

    /// Nil when the steps lead back to the original.
    func output(for asset: PHAsset) throws -> PHContentEditingOutput? {
        let input = try asset.editingInput { EditRecipe($0) != nil }
        let recipe = try adding(to: input.adjustmentData.flatMap(EditRecipe.init) ?? EditRecipe(), of: asset)
        let bases: [PHAssetResourceType] = [.adjustmentBasePhoto, .adjustmentBaseVideo]
        let startsFromOriginal =
            input.adjustmentData == nil
            ? !asset.hasAdjustments : !PHAssetResource.assetResources(for: asset).contains { bases.contains($0.type) }
        return recipe == EditRecipe() && startsFromOriginal ? nil : try recipe.render(input, named: asset.filename)
    }

    private func adding(to earlier: EditRecipe, of asset: PHAsset) throws -> EditRecipe {
        var recipe = earlier
        if let crop {
            let (width, height) = (CGFloat(asset.pixelWidth), CGFloat(asset.pixelHeight))
            guard crop.maxX <= width, crop.maxY <= height else {
                throw Failure(
                    "the crop reaches outside \(asset.filename), which is \(asset.pixelWidth)x\(asset.pixelHeight)")
            }
            recipe.crop(to: crop.applying(CGAffineTransform(scaleX: 1 / width, y: 1 / height)))
        }
        if let trim {
            guard asset.mediaType == .video else {
                throw Failure("\(asset.filename) is not a video, so it cannot be trimmed")
            }
            guard trim.lowerBound < asset.duration else {
                throw Failure("the trim starts after the end of \(asset.filename), which lasts \(asset.duration) s")
            }
            recipe.trim(from: trim.lowerBound, to: trim.upperBound < asset.duration ? trim.upperBound : nil)
        }
        recipe.turn(by: quarterTurns ?? 0)
        return recipe
    }
}

extension PHAsset {
    fileprivate func editingInput(canHandle: @escaping (PHAdjustmentData) -> Bool) throws -> PHContentEditingInput {
        let (options, done) = (PHContentEditingInputRequestOptions(), DispatchSemaphore(value: 0))
        (options.canHandleAdjustmentData, options.skipsDisplaySizeImage) = (canHandle, true)
        var (result, failure) = (PHContentEditingInput?.none, (any Error)?.none)
        requestContentEditingInput(with: options) { input, info in
            (result, failure) = (input, info[PHContentEditingInputErrorKey] as? any Error)
            done.signal()
        }
        done.wait()
        guard let result else { throw failure ?? Failure("cannot read \(filename)") }
        return result
    }
}
