/// What the owner lets one program do. The raw values are `PHAuthorizationStatus`'s.
package struct AccessGrant: Hashable, Sendable {
    package enum Status: Int, Sendable {
        case notDetermined, restricted, denied, authorized, limited
    }

    package var readWrite = Status.notDetermined
    package var addOnly = Status.notDetermined

    package init(readWrite: Status = .notDetermined, addOnly: Status = .notDetermined) {
        self.readWrite = readWrite
        self.addOnly = addOnly
    }
}

extension CatalogReader {
    /// Returns the access that a program has been given, or the default grant when none is recorded.
    package func grant(for program: String) throws -> AccessGrant {
        try connection.first("SELECT read_write, add_only FROM access WHERE program = \(program)") {
            AccessGrant(
                readWrite: .init(rawValue: $0.int()) ?? .denied, addOnly: .init(rawValue: $0.int()) ?? .denied)
        } ?? AccessGrant()
    }

    package func programsWithGrants() throws -> [String] {
        try connection.all("SELECT program FROM access ORDER BY program") { $0.text() }
    }

    /// Returns the assets that a program with limited access sees. Purged ones keep their rows in the selection, so
    /// that the program is told of their removal.
    package func selection(for program: String) throws -> [AssetID] {
        try connection.all(
            "SELECT id FROM access_selection CROSS JOIN asset ON id = asset_id WHERE program = \(program)"
        ) { $0.int() }
    }

    package func isSelected(_ asset: AssetID, for program: String) throws -> Bool {
        try connection.int("SELECT 1 FROM access_selection WHERE program = \(program) AND asset_id = \(asset)") != nil
    }
}

extension Transaction {
    /// Replaces a program's grant and its selection.
    package func setGrant(_ grant: AccessGrant, selection: [AssetID] = [], for program: String) throws {
        // A first grant of full access changes no fetch result, since any earlier fetch would have asked for access.
        if try self.grant(for: program).readWrite != .notDetermined || grant.readWrite != .authorized {
            hasChanges = true
        }
        try connection.run("DELETE FROM access WHERE program = \(program)")
        try connection.run("DELETE FROM access_selection WHERE program = \(program)")
        guard grant != AccessGrant() else { return }
        try connection.run(
            "INSERT INTO access VALUES (\(program), \(grant.readWrite.rawValue), \(grant.addOnly.rawValue))")
        for asset in selection { try select(asset, for: program) }
    }

    /// Adds an asset to those that a program with limited access sees.
    package func select(_ asset: AssetID, for program: String) throws {
        try connection.run("INSERT OR IGNORE INTO access_selection VALUES (\(program), \(asset))")
    }
}
