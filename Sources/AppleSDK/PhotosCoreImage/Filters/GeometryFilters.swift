import Foundation
import PhotosImaging

extension FilterDefinition {
    static let geometry: [FilterDefinition] = [
        FilterDefinition("CIAffineTransform", kCICategoryGeometryAdjustment, [.image, transform]) {
            $0.image.transformed(by: $0.transform(kCIInputTransformKey))
        },
        FilterDefinition("CIAffineClamp", kCICategoryTileEffect, [.image, transform]) {
            $0.image.clamped(to: $0.image.extent).transformed(by: $0.transform(kCIInputTransformKey))
        },
        FilterDefinition(
            "CICrop", kCICategoryGeometryAdjustment,
            [.image, Parameter("inputRectangle", .rectangle)]
        ) {
            $0.image.cropped(to: $0.vector("inputRectangle").cgRectValue)
        },
        FilterDefinition(
            "CILanczosScaleTransform", kCICategoryGeometryAdjustment,
            [
                .image, .number(kCIInputScaleKey, 1, slider: 0.05...1.5),
                .number(kCIInputAspectRatioKey, 1, slider: 0.5...2),
            ]
        ) { arguments in
            let scale = arguments.number(kCIInputScaleKey)
            return arguments.image.resized(across: scale * arguments.number(kCIInputAspectRatioKey), up: scale)
        },
        FilterDefinition(
            "CIStraightenFilter", kCICategoryGeometryAdjustment,
            [.image, .number(kCIInputAngleKey, 0, slider: -.pi ... .pi)]
        ) {
            $0.image.straightened(by: $0.number(kCIInputAngleKey))
        },
    ]

    private static let transform = Parameter(kCIInputTransformKey, .transform)
}

extension ImageNode {
    /// Scales about the origin, and a little more where that is needed to fill whole pixels.
    fileprivate func resized(across: Double, up: Double) -> ImageNode {
        guard across > 0, up > 0 else { return refused("a scale is not above zero") }
        let scale = CGAffineTransform(scaleX: across, y: up)
        guard !scale.isIdentity, let source = extent.pixelRect, !source.size.isEmpty else {
            return transformed(by: scale)
        }
        let scaled = extent.wholePixels.applying(scale).wholePixels
        let exact = SIMD2(Double(scaled.width) / Double(source.width), Double(scaled.height) / Double(source.height))
        guard exact.min() >= 1 else {
            return ImageNode(.resize(across: exact.x, up: exact.y), of: self, extent: scaled)
        }
        // The resize of libvips would put an enlargement half a pixel off.
        let enlargement = CGAffineTransform(translationX: scaled.minX, y: scaled.minY).scaledBy(x: exact.x, y: exact.y)
        return transformed(by: enlargement.translatedBy(x: CGFloat(-source.x), y: CGFloat(-source.y)), sampling: .cubic)
    }

    /// Turns anticlockwise about the middle, and enlarges just enough to fill the same extent.
    fileprivate func straightened(by angle: Double) -> ImageNode {
        guard !extent.isEmpty, !extent.isEndless else {
            return transformed(by: CGAffineTransform(rotationAngle: angle))
        }
        let aspect = Double(max(extent.width / extent.height, extent.height / extent.width))
        let scale = abs(cos(angle)) + abs(sin(angle)) * aspect
        let transform = CGAffineTransform(translationX: extent.midX, y: extent.midY).rotated(by: angle)
            .scaledBy(x: scale, y: scale).translatedBy(x: -extent.midX, y: -extent.midY)
        return clamped(to: extent).transformed(by: transform).cropped(to: extent)
    }
}
