import Foundation

/// The bytes behind an image.
public final class CGDataProvider: Sendable {
    let bytes: Data

    init(bytes: Data) { self.bytes = bytes }

    public convenience init?(data: CFData) { self.init(bytes: data) }

    /// Reads the whole file at once.
    public convenience init?(url: CFURL) {
        guard let data = try? Data(contentsOf: url) else { return nil }
        self.init(bytes: data)
    }

    /// The bytes, without a copy.
    public var data: CFData? { bytes }
}
