import Photos

/// Changes to an asset as it looks now. The command and the gallery share it.
///
/// It is folded into this editor's last edit and rendered from what that started from, so edits lose no quality. What
/// is not set stays as it was.
///
/// ```swift
/// var edit = AssetEdit()
/// edit.quarterTurns = 1
/// edit.sliders[.exposure] = 0.5
/// try edit.apply(to: asset, in: library) { session in session.exportAndWait() }
/// ```
public struct AssetEdit {
    /// Starts an export and returns when it has ended.
    public typealias Exporter = (AVAssetExportSession) -> Void

    /// In pixels from the top left.
    public var crop: CGRect?
    /// Clockwise, after the crop.
    public var quarterTurns: Int?
    /// Whether to mirror left and right, after the turn.
    public var flips = false
    /// The new angle from the picture as it was taken, in degrees clockwise.
    public var angle: Double?
    /// A whole new frame, in place of the four steps above.
    public var frame: Frame?
    /// New values for these sliders.
    public var sliders: [Slider: Double] = [:]
    /// The new look.
    public var look: Look?
    /// Turns automatic enhancement on or off.
    public var isAutomatic: Bool?
    /// In seconds.
    public var trim: Range<Double>?
    /// Whether to download the original if it is only in the remote.
    public var isNetworkAccessAllowed = false

    /// Makes an edit with no steps.
    public init() {}

    /// Whether nothing is set.
    public var isEmpty: Bool { onlyCutsOrTurns && quarterTurns == nil && crop == nil && trim == nil && !flips }

    private var onlyCutsOrTurns: Bool {
        angle == nil && frame == nil && sliders.isEmpty && look == nil && isAutomatic == nil
    }

    /// Takes from an asset the sliders, the look and the automatic enhancement that this edit does not set. Its frame
    /// and its trim are not taken. Throws if it has none of them, since that would only wipe another asset's.
    public mutating func fillSettings(from asset: PHAsset) throws {
        let recipe = try EditedContent(of: asset, allowsNetwork: isNetworkAccessAllowed).recipe
        guard !recipe.sliders.isEmpty || recipe.look != .original || recipe.automatic != nil else {
            throw EditError("\(asset.filename) has no light, colour or look from this editor to copy")
        }
        for slider in Slider.allCases where sliders[slider] == nil { sliders[slider] = recipe.sliders[slider] ?? 0 }
        look = look ?? recipe.look
        isAutomatic = isAutomatic ?? (recipe.automatic != nil)
    }

    /// Renders the edit and saves it, blocking until then. `exporting` runs the export of a video.
    public func apply(to asset: PHAsset, in library: PHPhotoLibrary, exporting: Exporter) throws {
        try checkRanges()
        let content = try EditedContent(of: asset, allowsNetwork: isNetworkAccessAllowed)
        let recipe = try adding(to: content, of: asset)
        let bases: [PHAssetResourceType] = [.adjustmentBasePhoto, .adjustmentBaseVideo]
        let startsFromOriginal =
            content.input.adjustmentData == nil
            ? !asset.hasAdjustments : !PHAssetResource.assetResources(for: asset).contains { bases.contains($0.type) }
        if recipe.isEmpty, startsFromOriginal { return try Self.revert(asset, in: library) }
        let output = try recipe.render(content, exporting: exporting)
        try library.performChangesAndWait { PHAssetChangeRequest(for: asset).contentEditingOutput = output }
    }

    /// Removes every edit of an asset, so that it shows its original.
    public static func revert(_ asset: PHAsset, in library: PHPhotoLibrary) throws {
        try asset.requireEditable()
        try library.performChangesAndWait { PHAssetChangeRequest(for: asset).revertAssetContentToOriginal() }
    }

    /// Throws if a number is outside its range.
    public func checkRanges() throws {
        for slider in Slider.allCases where !slider.range.contains(sliders[slider, default: 0]) {
            throw EditError("\(slider) must be from \(Int(slider.range.lowerBound)) to \(Int(slider.range.upperBound))")
        }
        guard abs(angle ?? 0) <= Frame.steepestAngle else {
            throw EditError(
                "straighten must be from -\(Int(Frame.steepestAngle)) to \(Int(Frame.steepestAngle)) degrees")
        }
        guard frame?.isSound != false else { throw EditError("the frame is empty, or has a number out of its range") }
    }

    /// Checks this edit's steps against the asset, and combines them with the earlier edit.
    private func adding(to content: EditedContent, of asset: PHAsset) throws -> Recipe {
        var recipe = content.recipe
        recipe.frame = try frame ?? adding(to: recipe.frame, of: asset)
        guard recipe.frame.isSound else { throw EditError("the crop leaves nothing of \(asset.filename)") }
        recipe.sliders = recipe.sliders.merging(sliders) { $1 }.filter { $0.value != 0 }
        recipe.look = look ?? recipe.look
        if let isAutomatic {
            recipe.automatic = try isAutomatic ? recipe.automatic ?? Enhancement.settings(for: content) : nil
        }
        if !onlyCutsOrTurns { recipe.usesSensorData = true }
        if let trim {
            guard asset.mediaType == .video else {
                throw EditError("\(asset.filename) is not a video, so it cannot be trimmed")
            }
            guard trim.lowerBound < asset.duration else {
                throw EditError("the trim starts after the end of \(asset.filename), which lasts \(asset.duration) s")
            }
            recipe.trim(from: trim.lowerBound, to: trim.upperBound < asset.duration ? trim.upperBound : nil)
        }
        return recipe
    }

    private func adding(to earlier: Frame, of asset: PHAsset) throws -> Frame {
        var frame = earlier
        var shown = SIMD2(Double(asset.pixelWidth), Double(asset.pixelHeight))
        if let crop {
            guard crop.minX >= 0, crop.minY >= 0, crop.maxX <= shown.x, crop.maxY <= shown.y else {
                throw EditError(
                    "the crop reaches outside \(asset.filename), which is \(asset.pixelWidth)x\(asset.pixelHeight)")
            }
            frame.crop(to: crop.applying(CGAffineTransform(scaleX: 1 / shown.x, y: 1 / shown.y)))
            shown = SIMD2(crop.width, crop.height)
        }
        if let quarterTurns {
            frame.turn(by: quarterTurns)
            if !quarterTurns.isMultiple(of: 2) { shown = SIMD2(shown.y, shown.x) }
        }
        if flips { frame.flip() }
        if let angle { frame.straighten(to: angle, shown: shown) }
        return frame
    }
}

/// The edit does not fit the asset, or cannot be rendered.
public struct EditError: LocalizedError {
    /// A message that names the asset and the cause.
    public let errorDescription: String?
    /// Whether the export of a video was cancelled.
    public let isInterruption: Bool

    init(_ message: String, isInterruption: Bool = false) {
        errorDescription = message
        self.isInterruption = isInterruption
    }
}
