import Foundation
import PhotosCatalog
import PhotosImaging

/// Turns stills into JPEGs. The caller supplies it, because writing their metadata belongs to ImageIO, a layer above.
package protocol StillConverter: Sendable {
    /// The most pixels on the long side. The manifest records it, so that an export at another size converts again.
    var longestSide: Int? { get }

    /// Returns a JPEG that states the asset's date, place and caption.
    func jpegData(of asset: AssetRecord, ticket: WorkTicket) throws -> Data
}
