import Photos
import PhotosManagement

/// Keeps a household's records in the remote of the owner's library, if that is encrypted. Use it from one thread at a
/// time.
public final class HouseholdSender {
    private struct Sending: Equatable {
        let address: String
        let changedAt: Date
    }

    private let household: Household
    private let library: PHPhotoLibrary
    private var last: Sending?
    private var hasWarned = false

    /// Makes a sender for the household of the gallery that serves this library.
    public init(for library: PHPhotoLibrary) {
        household = Household(of: library)
        self.library = library
    }

    /// Sends the records, unless this sender has sent them as they are now. Without records or a remote, it does
    /// nothing.
    ///
    /// - Returns: A warning, the first time that it finds the remote to be a plain one.
    public func send() throws -> String? {
        guard household.file.version != nil, let address = try library.remoteAddress() else { return nil }
        let records = try household.read()
        let wanted = Sending(address: address, changedAt: records.changedAt)
        guard last != wanted else { return nil }
        let isStored: Bool
        do {
            isStored = try library.storeSecretInRemote(
                records.withoutSignIns.encoded(), named: Household.remotePrefix + records.id)
        } catch {
            throw GalleryError("the accounts, links and devices are not in the remote: \(HTTPError(error).reason)")
        }
        last = wanted
        guard !isStored, !exchange(&hasWarned, with: true) else { return nil }
        return "the remote is not encrypted, so it does not get the accounts, links and devices: "
            + "keep a copy of \(household.backup.path)"
    }
}
