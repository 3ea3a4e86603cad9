import Photos

/// All that the command and the gallery have done to an asset, as one crop, one turn and one trim of the content that
/// they started from.
struct CropAndTrim: Codable, Equatable {
    private static let identifier = "org.openphotokit.edit"
    private static let version = "1"
    private static let whole = CGRect(x: 0, y: 0, width: 1, height: 1)

    /// In unit coordinates from the top left of the upright picture.
    private(set) var crop = whole
    /// Clockwise, after the crop.
    private(set) var quarterTurns = 0
    /// In seconds.
    private(set) var start = 0.0
    private(set) var end: Double?

    init() {}

    /// Nil for another editor's data.
    init?(_ adjustment: PHAdjustmentData) {
        guard adjustment.formatIdentifier == Self.identifier, adjustment.formatVersion == Self.version,
            let recipe = try? JSONDecoder().decode(Self.self, from: adjustment.data),
            (0..<4).contains(recipe.quarterTurns)
        else { return nil }
        self = recipe
    }

    func adjustmentData() throws -> PHAdjustmentData {
        PHAdjustmentData(
            formatIdentifier: Self.identifier, formatVersion: Self.version, data: try JSONEncoder().encode(self))
    }

    var isCropped: Bool { crop != Self.whole }

    mutating func turn(by turns: Int) { quarterTurns = (quarterTurns + turns % 4 + 4) % 4 }

    /// Crops further. `shown` is a part of the result so far, in unit coordinates.
    mutating func crop(to shown: CGRect) {
        let part = (0..<quarterTurns).reduce(shown) { turned, _ in
            CGRect(x: turned.minY, y: 1 - turned.maxX, width: turned.height, height: turned.width)
        }
        crop = part.applying(CGAffineTransform(a: crop.width, b: 0, c: 0, d: crop.height, tx: crop.minX, ty: crop.minY))
    }

    /// Trims further. The times are those of the result so far, and a nil end keeps the end.
    mutating func trim(from newStart: Double, to newEnd: Double?) {
        if let newEnd { end = start + newEnd }
        start += newStart
    }
}
