import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// One of the devices that share a remote.
package struct KnownDevice: Sendable {
    package let identifier: String
    package let name: String?
    package let lastExchange: Date?
    package let isThisDevice: Bool
}

extension Library {
    /// Lists the devices that pruning waits for.
    package func devices() throws -> [KnownDevice] {
        let store = try remote().connect()
        let own = try read { try $0.setting(SyncSetting.device) }
        return try DeviceRecord.readAll(DeviceListing(store).devices, from: store).map {
            KnownDevice(
                identifier: $0.device, name: $0.name, lastExchange: $0.date?.clamped, isThisDevice: $0.device == own)
        }
    }

    /// Stops waiting for a device. If it ever comes back, it checks every copy and sends what the remote lacks.
    ///
    /// - Parameter name: The device's identifier, or a start of it that no other has.
    package func forgetDevice(_ name: String) throws {
        let matches = try devices().filter { !name.isEmpty && $0.identifier.hasPrefix(name.lowercased()) }
        let advice = "`photokit remote devices` lists them"
        guard let device = matches.first else { throw PhotoError(.notFound, "there is no device '\(name)': \(advice)") }
        guard matches.count == 1 else {
            throw PhotoError(.ambiguous, "several devices start with '\(name)': \(advice)")
        }
        guard !device.isThisDevice else { throw PhotoError(.changeNotSupported, "\(device.identifier) is this device") }
        try remote().connect().delete(RemoteLayout.record(of: device.identifier))
    }
}
