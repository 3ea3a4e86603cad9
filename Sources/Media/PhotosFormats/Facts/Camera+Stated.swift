import Foundation
import PhotosCore

extension Camera {
    /// Whether a caption only names the camera. Many cameras fill the caption with their own name, and editors copy
    /// that into XMP.
    package func isBoilerplate(_ caption: String?) -> Bool {
        guard let words = caption?.uppercased().split(separator: " ") else { return false }
        let names = [make, model, "DIGITAL STILL CAMERA DSC"].compactMap { $0?.uppercased() }
        return Set(words).isSubset(of: names.flatMap { $0.split(separator: " ") })
            || words.suffix(2) == ["DIGITAL", "CAMERA"]
    }

    var hasFrontLens: Bool { lens?.lowercased().split(separator: " ").contains("front") ?? false }

    /// Takes from `other` each of the make, model and lens that this camera lacks.
    mutating func fill(from other: Camera?) {
        self = Camera(make: make ?? other?.make, model: model ?? other?.model, lens: lens ?? other?.lens)
    }
}
