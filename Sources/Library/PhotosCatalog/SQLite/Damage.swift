import PhotosCore

extension PhotoError {
    private static let repairAdvice = ". Run `photokit verify --repair`."

    /// Returns the error for a damaged database, with advice on repairing it.
    package static func damagedDatabase(at path: FilePath, _ cause: String) -> PhotoError {
        PhotoError(.libraryUnavailable, "\(path) is damaged: \(cause)\(repairAdvice)")
    }

    /// Whether the error says that a database is damaged. The code alone does not tell: a lack of permission or of
    /// descriptors has the same one, and is no reason to replace a file.
    package var isDatabaseDamage: Bool { code == .libraryUnavailable && description.hasSuffix(Self.repairAdvice) }

    /// The message without the advice.
    package var damage: String { String(description.dropLast(isDatabaseDamage ? Self.repairAdvice.count : 0)) }
}

extension Database {
    /// Describes what is wrong with a file that should hold a database, of whichever format. Nil when it is sound.
    package static func damage(at path: FilePath, files: FileSystem, thorough: Bool = true) throws -> String? {
        guard try files.isPresent(path) else { return "it is missing" }
        do {
            let connection = try Connection(path: path, files: files)
            guard try connection.int("PRAGMA user_version") != 0 else { return "it is empty" }
            return try connection.structuralFaults(thorough: thorough).first
        } catch let error as PhotoError where error.isDatabaseDamage {
            return error.damage
        }
    }
}

extension Connection {
    /// What SQLite finds wrong with its pages and, if `thorough`, with each index against its table. Failing that, the
    /// numbers that lie beyond their ``StoredRange``.
    func structuralFaults(thorough: Bool = true) throws -> [String] {
        let reports = try all("PRAGMA \(raw: thorough ? "integrity_check" : "quick_check")(3)") { $0.text() }
        // From version 3.44 on SQLite also checks the search index, after all else. That can be made again in place.
        let faults = reports.filter { $0 != "ok" && !$0.contains("FTS5") && !$0.hasPrefix("fts5:") }
            .map { $0.split(separator: "\n").drop { $0.hasPrefix("***") }.joined(separator: "; ") }
        return faults.isEmpty ? try rangeFaults() : faults
    }
}
