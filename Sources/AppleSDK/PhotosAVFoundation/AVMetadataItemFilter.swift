import Foundation

/// Leaves metadata out of an export.
open class AVMetadataItemFilter: NSObject, @unchecked Sendable {
    /// Leaves out the place.
    open class func forSharing() -> AVMetadataItemFilter { AVMetadataItemFilter() }
}
