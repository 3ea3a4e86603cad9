import PhotosCore
import PhotosFormats
import PhotosPixels

extension ResultFrame {
    /// Decodes the part of a picture's gain map that lies under the result. Nil when it has none, or a damaged one,
    /// which costs only itself.
    func gainMap(of picture: any Picture) throws -> GainMap? {
        try unlessUndecodable {
            guard let (map, encoding) = try picture.gainMap(), picture.hasShape(of: map, tolerance: 0.02),
                let (levels, isGrey) = try levels(of: map, under: picture)
            else { return nil }
            return switch encoding {
            case .standard(let curve): GainMap(levels: levels, curve: curve, isGrey: isGrey)
            case .apple(let headroom): try GainMap(appleLevels: levels, headroom: headroom)
            }
        }
    }

    /// The levels keep the map's own resolution, unless the result has less.
    private func levels(of map: any Picture, under picture: any Picture) throws -> (PixelBuffer, isGrey: Bool)? {
        let density = (SIMD2(map.size) / SIMD2(picture.size)).min()
        var mapView = view
        mapView.size = PixelSize(nearest: SIMD2(view.size) * min(density * view.reduction, 1))
        mapView.needsFullChroma = true
        mapView.previews = .never
        mapView.range = .standard
        var raster = try picture.decode(mapView, from: map)
        guard raster.warning == nil, case .mixed = raster.model else { return nil }
        // Levels are no colours, whatever profile they come with.
        raster.color = .sRGB
        raster.alpha = nil
        if let slant {
            let size = PixelSize(nearest: SIMD2(slant.size) * min(density, 1))
            let placement = slant.placement.coarsened(by: SIMD2(slant.size) / SIMD2(size))
            raster = try raster.warped(placement, to: size, threads: view.threads)
            mapView = View(region: PixelRect(size), size: size)
        }
        return (try raster.pixels(mapView, turn: turn), raster.components.count == 1)
    }
}

extension Raster {
    /// Makes the gain map that undoes the tone mapping of a PQ or HLG picture. Nil for any other.
    ///
    /// - Parameter isForFile: Whether the map goes into a JPEG, where 8 bits at half the size are usual.
    func derivedGainMap(_ view: View, turn: Orientation, isForFile: Bool) throws -> GainMap? {
        guard color.hdrCurve != nil else { return nil }
        var mapView = view
        if isForFile { mapView.size = PixelSize(nearest: SIMD2(view.size) / 2) }
        return try (opaqueLight(mapView, turn: turn) as? ToneMappedLight)?.gainMap(depth: isForFile ? .eight : .sixteen)
    }
}
