import PhotosCatalog
import PhotosCore

/// A library's databases of what models have found in its pictures. None is created before something is stored in it.
///
/// The engine knows them so that a search can read the text, and a purge can remove what was derived from a photo.
package final class AnalysisResults: LibraryPart {
    private let databases: [AnalysisDatabase.Subject: DerivedDatabase<AnalysisDatabase>]
    private let reserve: DiskReserve

    package init(library: Library) {
        reserve = library.reserve
        databases = Dictionary(
            uniqueKeysWithValues: AnalysisDatabase.Subject.allCases.map { subject in
                let path = library.layout.analysis / "\(subject.rawValue).sqlite"
                let database = DerivedDatabase(at: path, in: library) {
                    [files = library.files, readOnlyReason = library.readOnlyReason] _ in
                    try AnalysisDatabase(subject, path: path, files: files, readOnlyReason: readOnlyReason)
                }
                return (subject, database)
            })
    }

    package subscript(subject: AnalysisDatabase.Subject) -> DerivedDatabase<AnalysisDatabase> { databases[subject]! }

    /// The text in the pictures. Nil if none has been read, or its database cannot be opened.
    package var readableText: AnalysisDatabase? { try? self[.text].useIfPresent(\.self) }

    /// Removes all that was found in some files.
    package func discard(_ files: [ContentHash]) throws {
        guard !files.isEmpty else { return }
        for database in databases.values {
            try reserve.lend { try database.useIfPresent { try $0.forget(files) } }
        }
    }
}

extension Library {
    package func analysisResults() throws -> AnalysisResults { try part() }
}
