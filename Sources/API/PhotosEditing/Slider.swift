import PhotosImaging

/// One of the editor's settings of light and colour. At zero it changes nothing.
public enum Slider: String, CaseIterable, Sendable, Codable, CodingKeyRepresentable {
    case exposure, contrast, highlights, shadows, saturation, warmth, tint, fade

    /// The values that it takes. Those of the exposure are stops.
    public var range: ClosedRange<Double> {
        switch self {
        case .exposure: -5...5
        case .fade: 0...1
        default: -1...1
        }
    }

    fileprivate var field: WritableKeyPath<Adjustments, Float> {
        switch self {
        case .exposure: \.exposure
        case .contrast: \.contrast
        case .highlights: \.highlights
        case .shadows: \.shadows
        case .saturation: \.saturation
        case .warmth: \.warmth
        case .tint: \.tint
        case .fade: \.fade
        }
    }
}

/// A ready-made style, which adds its own settings to those of the sliders.
public enum Look: String, CaseIterable, Sendable, Codable {
    case original, vivid, warm, cool, dramatic, faded, mono, noir

    /// What it adds to each slider.
    public var settings: [Slider: Double] {
        switch self {
        case .original: [:]
        case .vivid: [.saturation: 0.3, .contrast: 0.25]
        case .warm: [.warmth: 0.4, .saturation: 0.1, .contrast: 0.1]
        case .cool: [.warmth: -0.4, .contrast: 0.1]
        case .dramatic: [.contrast: 0.6, .highlights: -0.4, .saturation: -0.2, .exposure: -0.15]
        case .faded: [.fade: 0.7, .saturation: -0.25, .warmth: 0.15]
        // The saturation is far below the slider's range, so that no other setting brings colour back.
        case .mono: [.saturation: -3, .contrast: 0.15]
        case .noir: [.saturation: -3, .contrast: 0.9, .shadows: -0.3]
        }
    }
}

extension Adjustments {
    /// Adds up several sets of settings. Each sum stays within its slider's range.
    init(adding parts: [[Slider: Double]]) {
        self.init()
        for slider in Slider.allCases {
            let sum = parts.reduce(0) { $0 + $1[slider, default: 0] }
            self[keyPath: slider.field] = Float(min(max(sum, slider.range.lowerBound), slider.range.upperBound))
        }
    }
}
