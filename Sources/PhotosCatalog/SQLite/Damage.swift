import PhotosCore

extension PhotoError {
    private static let repairAdvice = ". Run `photokit verify --repair`."

    package static func damagedDatabase(at path: FilePath, _ cause: String) -> PhotoError {
        PhotoError(.libraryUnavailable, "\(path) is damaged: \(cause)\(repairAdvice)")
    }

    /// A lack of permission or of descriptors has the same code, and is no reason to replace a file.
    package var isDatabaseDamage: Bool { code == .libraryUnavailable && description.hasSuffix(Self.repairAdvice) }

    /// The message without the advice.
    package var damage: String { String(description.dropLast(isDatabaseDamage ? Self.repairAdvice.count : 0)) }
}

extension Connection {
    /// What SQLite finds wrong with its pages and, if `thorough`, with each index against its table.
    func structuralFaults(thorough: Bool = true) throws -> [String] {
        try all("PRAGMA \(raw: thorough ? "integrity_check" : "quick_check")(3)") { $0.text() }.filter { $0 != "ok" }
            .map { $0.split(separator: "\n").drop { $0.hasPrefix("***") }.joined(separator: "; ") }
    }
}
