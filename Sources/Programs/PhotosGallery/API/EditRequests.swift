import Photos
import PhotosEditing

/// Edits an asset's content, and tells the page's editor what it needs.
struct EditRequests {
    private struct Editor: Encodable {
        let asset: EditorPreview
        /// What each look adds to the sliders, in the order in which they are offered.
        let looks = Look.allCases.map(LookSettings.init)
        let ranges = Dictionary(uniqueKeysWithValues: Slider.allCases.map { ($0, $0.range) })
    }

    private struct LookSettings: Encodable {
        let name: Look
        let settings: [Slider: Double]

        init(_ look: Look) {
            name = look
            settings = look.settings
        }
    }

    private static let fieldNames =
        ["rotate", "crop", "flip", "straighten", "frame", "trim", "look", "auto", "copyFrom", "revert"]
        + Slider.allCases.map(\.rawValue)

    let library: PHPhotoLibrary

    /// Answers with the asset's recipe, and the picture that it starts from.
    func editor(for asset: PHAsset, request: Request) throws -> Response {
        let side = try request.number("size", in: 1...Limits.editorSide) ?? 2048
        return try Response(json: Editor(asset: EditorPreview(of: asset, side: side)))
    }

    /// Edits or reverts an asset, and answers with its new details.
    func edit(_ asset: PHAsset, _ body: Data, for request: Request) throws -> Response {
        let fields = try Fields(body, known: Self.fieldNames)
        var edit = try Self.steps(in: fields)
        // An original that is in the remote comes down first, as it would for the viewer.
        edit.isNetworkAccessAllowed = true
        if let model = try fields.text("copyFrom") { try edit.fillSettings(from: .named(model)) }
        guard try edit.isEmpty == (fields.bool("revert") == true) else {
            throw HTTPError(400, "give what to change, such as rotate, crop or exposure, or else revert")
        }
        if edit.isEmpty {
            try AssetEdit.revert(asset, in: library)
        } else {
            try edit.apply(to: asset, in: library) { $0.exportAndWait { _ in !request.isAbandoned } }
        }
        return try Response(json: AssetDetails(.named(asset.id)))
    }

    private static func steps(in fields: Fields) throws -> AssetEdit {
        var edit = AssetEdit()
        if let degrees = try fields.number("rotate") {
            guard degrees.isMultiple(of: 90) else { throw HTTPError(400, "rotate must be a multiple of 90") }
            edit.quarterTurns = degrees / 90
        }
        if let crop = try fields.numbers("crop") {
            guard crop.count == 4, crop[2] > 0, crop[3] > 0 else {
                throw HTTPError(400, "crop must be [x, y, width, height], and not empty")
            }
            edit.crop = CGRect(x: crop[0], y: crop[1], width: crop[2], height: crop[3])
        }
        edit.flips = try fields.bool("flip") ?? false
        edit.angle = try fields.value("straighten", form: "a number of degrees")
        edit.frame = try fields.value("frame", form: "like the frame that the asset's editor route gives")
        edit.trim = try fields.timeRange("trim")
        edit.look = try fields.value("look", form: "one of " + Look.allCases.map(\.rawValue).joined(separator: ", "))
        edit.isAutomatic = try fields.bool("auto")
        for slider in Slider.allCases { edit.sliders[slider] = try fields.value(slider.rawValue, form: "a number") }
        guard edit.frame == nil || (edit.crop == nil && edit.quarterTurns == nil && edit.angle == nil && !edit.flips)
        else { throw HTTPError(400, "frame takes the place of crop, rotate, flip and straighten") }
        do { try edit.checkRanges() } catch { throw HTTPError(400, error.localizedDescription) }
        return edit
    }
}
