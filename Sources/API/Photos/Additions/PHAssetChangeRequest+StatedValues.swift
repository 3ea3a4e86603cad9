import PhotosCatalog
import PhotosCore
import PhotosEngine

extension PHAssetChangeRequest {
    /// Goes back to the date that the asset's files state, or that its sidecar did.
    ///
    /// An original that is only in the remote is downloaded. The block fails if it is needed and cannot be read.
    public func revertCreationDateToOriginal() {
        revert { intake, asset in
            let date = try intake.statedDate(of: asset)
            return { $0.captureDate = date }
        }
    }

    /// Goes back to the location that the asset's files state, or that its sidecar did. That may be none.
    ///
    /// An original that is only in the remote is downloaded. The block fails if it is needed and cannot be read.
    public func revertLocationToOriginal() {
        revert { intake, asset in
            let location = try intake.statedLocation(of: asset)
            return { $0.location = location }
        }
    }
}
