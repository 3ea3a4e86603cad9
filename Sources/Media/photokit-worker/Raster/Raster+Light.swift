import PhotosCore
import PhotosPixels

extension Raster {
    /// A view as linear light, with all of the source's colours and depth. PQ and HLG are tone-mapped.
    func light(_ view: View, turn: Orientation = .up) throws -> any LightSource {
        var fullRange = view
        fullRange.range = .deep
        guard alpha == nil else { return try pixels(fullRange, turn: turn).light }
        return try opaqueLight(view, turn: turn) ?? pixels(fullRange, turn: turn).light
    }

    /// The same without alpha. Nil for inks, and for a profile that is more than curves and a matrix.
    func opaqueLight(_ view: View, turn: Orientation) throws -> (any LightSource)? {
        guard case .mixed(let mix) = model, let table = try conversion(for: view).table else { return nil }
        let planes = try components.map { try $0.resampled(view).upright(from: turn) }
        let light = PlaneLight(planes: (0..<3).map { planes[$0 % planes.count] }, mix: mix.weights, table: table)
        return color.hdrCurve.map { ToneMappedLight(light, curve: $0) } ?? light
    }
}
