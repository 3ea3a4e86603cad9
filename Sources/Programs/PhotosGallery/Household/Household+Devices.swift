import Photos

extension Device {
    /// What a device has sent.
    public struct Activity: Sendable {
        /// When its last file arrived. Nil if none has.
        public var lastBackup: Date?
        /// How many files it has sent that the library took.
        public var files = 0
        /// How many files in its listing are no photos or videos. They are kept in the device's folder.
        public var otherFiles = 0
    }
}

extension Household {
    /// An account's devices, oldest first.
    public func devices(of account: Account.ID) throws -> [Device] {
        try read().devices.filter { $0.account == account }
    }

    /// Adds a device. Only a hash of its token is stored, so the token cannot be shown again.
    public func addDevice(named name: String, to account: Account.ID) throws -> (device: Device, token: String) {
        // It is short enough to type on a phone, and has 128 bits.
        let token = Secret.random(bytes: 16)
        let device = Device(
            id: Self.newID(), account: account, name: try Self.checkedName(name, as: "the name"), createdAt: Date(),
            tokenDigest: Secret.digest(of: token))
        try change { records in
            try records.requireRoom(
                for: account, among: records.devices.map(\.account), limit: Limits.devices, of: "devices")
            records.devices.append(device)
        }
        return (device, token)
    }

    /// Ends one of an account's devices. What it has sent stays.
    public func revokeDevice(_ id: Device.ID, of account: Account.ID) throws {
        try change { records in try records.devices.removeOne { $0.id == id && $0.account == account } }
    }

    /// Reads what a device has sent.
    public func activity(of device: Device) throws -> Device.Activity {
        guard let account = try accounts().first(where: { $0.id == device.account }) else { throw HTTPError.notFound }
        return try DeviceListing(of: device, inLibraryAt: libraryURL(of: account)).read { $0.activity }
    }
}
