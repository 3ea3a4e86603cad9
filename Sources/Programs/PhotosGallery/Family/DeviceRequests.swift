import Foundation

/// Lists, adds and revokes an account's devices.
struct DeviceRequests {
    private struct Summary: Encodable {
        let id: String
        let name: String
        let created: Date
        let lastBackup: Date?
        let files: Int
        let otherFiles: Int
    }

    private let backups: DeviceBackups
    private let input: Route.Input
    private var household: Household { input.site.household }

    init(_ services: Services, _ input: Route.Input) {
        backups = services.backups
        self.input = input
    }

    func list() throws -> Response {
        let summaries = try household.devices(of: input.account).map { device in
            let activity = try backups.listing(of: device).read { $0.activity }
            return Summary(
                id: device.id, name: device.name, created: device.createdAt, lastBackup: activity.lastBackup,
                files: activity.files, otherFiles: activity.otherFiles)
        }
        return try Response(json: ["devices": summaries])
    }

    func add() throws -> Response {
        let name = try Fields(input.body, known: "name").requiredText("name")
        let (device, token) = try household.addDevice(named: name, to: input.account)
        return try Response(json: ["id": device.id, "token": token], status: 201)
    }

    func revoke() throws -> Response {
        try household.revokeDevice(input.id, of: input.account)
        return Response(status: 204)
    }
}
