import Photos
import PhotosCatalog

/// What the owner lets one program do with a library.
///
/// This is a contract for cooperating programs. File permissions are the security boundary.
///
/// ```swift
/// try library.setAccess(.limited(to: [asset]), forProgram: "slideshow")
/// for access in try library.programAccess() { print(access.program, access.readWrite) }
/// ```
public struct ProgramAccess: Sendable {
    /// The owner's choice.
    public enum Decision {
        /// It may see and change everything.
        case full
        /// It may add assets, and see none.
        case addOnly
        /// It sees these assets and those that it adds, and no albums.
        case limited(to: [PHAsset])
        /// It may neither see nor add assets.
        case denied
        /// As `denied`, but reported as a block that the person cannot lift.
        case restricted
        /// As if it had never asked, so its next request is granted.
        case notDetermined
    }

    /// The name of its executable, or its `PHOTOKIT_PROGRAM`.
    public let program: String
    /// Its status for reading and changing the library.
    public let readWrite: PHAuthorizationStatus
    /// Its status for adding assets.
    public let addOnly: PHAuthorizationStatus
    /// The size of its selection, under limited access.
    public let selectedCount: Int
}

extension PHPhotoLibrary {
    /// Every program that has asked for access or been decided on, by name.
    public func programAccess() throws -> [ProgramAccess] {
        try asOwner { engine in
            try engine.read { reader in
                try reader.programsWithGrants().map { program in
                    let grant = try reader.grant(for: program)
                    return ProgramAccess(
                        program: program, readWrite: grant.status(for: .readWrite),
                        addOnly: grant.status(for: .addOnly),
                        selectedCount: try reader.selection(for: program).count)
                }
            }
        }
    }

    /// Sets what a program may do with the library. It takes effect at once, also in a program that is running: its
    /// observers see the change.
    public func setAccess(_ decision: ProgramAccess.Decision, forProgram program: String) throws {
        let grant =
            switch decision {
            case .full: AccessGrant(readWrite: .authorized, addOnly: .authorized)
            case .addOnly: AccessGrant(readWrite: .denied, addOnly: .authorized)
            case .limited: AccessGrant(readWrite: .limited, addOnly: .authorized)
            case .denied: AccessGrant(readWrite: .denied, addOnly: .denied)
            case .restricted: AccessGrant(readWrite: .restricted, addOnly: .restricted)
            case .notDetermined: AccessGrant()
            }
        let uuids = if case .limited(let assets) = decision { assets.map(\.record.uuid) } else { [String]() }
        try asOwner { engine in
            try engine.write { try $0.setGrant(grant, selection: $0.assetIDs(uuids: uuids), for: program) }
        }
    }
}
