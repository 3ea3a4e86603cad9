import Photos
import PhotosImaging

/// All that the command and the gallery have done to an asset, as settings for the content that they started from.
struct Recipe: Codable, Equatable {
    private static let identifier = "org.openphotokit.edit"
    private static let version = "2"

    var frame = Frame()
    /// Those that are not zero.
    var sliders: [Slider: Double] = [:]
    var look = Look.original
    /// What automatic enhancement chose for this picture, if it is on. It adds to the sliders.
    var automatic: [Slider: Double]?
    /// Whether a RAW file is developed from its sensor data. A plain crop or turn keeps the look of the camera's JPEG.
    var usesSensorData = false
    /// In seconds.
    private(set) var start = 0.0
    private(set) var end: Double?

    init() {}

    /// Nil for another editor's data.
    init?(_ adjustment: PHAdjustmentData) {
        guard adjustment.formatIdentifier == Self.identifier else { return nil }
        let recipe: Recipe? =
            switch adjustment.formatVersion {
            case Self.version: try? JSONDecoder().decode(Self.self, from: adjustment.data)
            case "1": (try? JSONDecoder().decode(FirstVersion.self, from: adjustment.data))?.recipe
            default: nil
            }
        guard let recipe, recipe.frame.isSound else { return nil }
        self = recipe
    }

    func adjustmentData() throws -> PHAdjustmentData {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return PHAdjustmentData(
            formatIdentifier: Self.identifier, formatVersion: Self.version, data: try encoder.encode(self))
    }

    var adjustments: Adjustments { Adjustments(adding: [sliders, look.settings, automatic ?? [:]]) }

    /// Whether any frame of the content differs from what the recipe starts from.
    var changesPicture: Bool { frame != Frame() || !adjustments.isNeutral }

    /// Whether it has no setting at all.
    var isEmpty: Bool {
        var empty = Recipe()
        empty.usesSensorData = usesSensorData
        return self == empty
    }

    /// Trims further. The times are those of the result so far, and a nil end keeps the end.
    mutating func trim(from newStart: Double, to newEnd: Double?) {
        if let newEnd { end = start + newEnd }
        start += newStart
    }

    /// The recipes that libraries have from before there were sliders. Their crop comes before their turn.
    private struct FirstVersion: Decodable {
        let crop: CGRect
        let quarterTurns: Int
        let start: Double
        let end: Double?

        var recipe: Recipe {
            var recipe = Recipe()
            recipe.frame.crop(to: crop)
            recipe.frame.turn(by: quarterTurns)
            recipe.trim(from: start, to: end)
            return recipe
        }
    }
}
