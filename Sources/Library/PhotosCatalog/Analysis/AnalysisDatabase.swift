import Foundation
import PhotosCore

/// An SQLite file with what one model has found in a library's files, by their hashes.
///
/// Each subject has a file of its own, so that the small ones can be rewritten after a purge without the large one.
package final class AnalysisDatabase: Sendable {
    package enum Subject: String, CaseIterable, Sendable {
        case content, faces, text
    }

    /// How a file's analysis ended. The raw values are stored.
    package enum Outcome: Int, Sendable {
        case done = 0
        /// It was made from a thumbnail, since the original was not on this machine.
        case rough = 1
        case undecodable = 2
    }

    /// What a model has found in one file.
    package enum Findings: Sendable {
        case nothing
        /// One vector for a still, and one for each of a few frames of a video.
        case vectors([[Int8]])
        case faces([FoundFace])
        case lines([String])
    }

    let database: Database
    private let subject: Subject

    package init(_ subject: Subject, path: FilePath, files: FileSystem, readOnlyReason: PhotoError?) throws {
        self.subject = subject
        let script = Self.commonTables + Self.tables(of: subject)
        database = try Database(
            path: path, files: files, durability: .normal, migrations: Migrations([{ try $0.runScript(script) }]),
            readOnlyReason: readOnlyReason)
    }

    /// `generation` changes whenever rows change or go, so a reader that keeps rows in memory knows to read them again.
    /// It starts at random, so that a new file is not taken for the one that it has replaced.
    private static let commonTables = """
        CREATE TABLE file(
            id INTEGER PRIMARY KEY AUTOINCREMENT, sha256 BLOB NOT NULL UNIQUE, model TEXT NOT NULL,
            outcome INTEGER NOT NULL);
        CREATE TABLE state(generation INTEGER NOT NULL, regrouped_faces INTEGER NOT NULL);
        INSERT INTO state VALUES (random() >> 8, 0);
        """

    private static func tables(of subject: Subject) -> String {
        let table =
            switch subject {
            case .content: "CREATE TABLE finding(id INTEGER PRIMARY KEY, vectors BLOB NOT NULL);"
            case .faces:
                """
                CREATE TABLE finding(
                    id INTEGER, number INTEGER, x REAL, y REAL, width REAL, height REAL, quality REAL, vector BLOB,
                    group_id INTEGER, PRIMARY KEY(id, number)) WITHOUT ROWID;
                """
            case .text:
                """
                CREATE VIRTUAL TABLE finding USING fts5(
                    words, lines UNINDEXED, columnsize = 0, tokenize = 'unicode61 remove_diacritics 2');
                """
            }
        return table
            + "CREATE TRIGGER forget AFTER DELETE ON file BEGIN DELETE FROM finding WHERE \(subject.key) = old.id; END;"
    }

    /// How each file's analysis by this model has ended.
    package func outcomes(model: String) throws -> [FileKey: Outcome] {
        try database.read { connection in
            var outcomes: [FileKey: Outcome] = [:]
            try connection.scan("SELECT sha256, outcome FROM file WHERE model = \(model)") { row in
                let key = row.withBytes(FileKey.init(hash:))
                outcomes[key] = Outcome(rawValue: row.int())
                return true
            }
            return outcomes
        }
    }

    package func outcome(of file: ContentHash, model: String) throws -> Outcome? {
        try database.read { try $0.int("SELECT outcome FROM file WHERE sha256 = \(file.bytes) AND model = \(model)") }
            .flatMap(Outcome.init)
    }

    /// Stores what was found in a file, in place of what any model had found before.
    package func store(_ findings: Findings, of file: ContentHash, model: String, outcome: Outcome) throws {
        try database.write { connection in
            try Self.delete([file], on: connection)
            try connection.run(
                "INSERT INTO file(sha256, model, outcome) VALUES (\(file.bytes), \(model), \(outcome.rawValue))")
            let id = connection.lastInsertedID
            switch findings {
            case .vectors(let vectors):
                try connection.run(
                    "INSERT INTO finding VALUES (\(id), \(vectors.joined().map(UInt8.init(bitPattern:))))")
            case .faces(let faces):
                for (number, face) in faces.enumerated() { try face.insert(number: number, file: id, on: connection) }
            case .lines(let lines) where !lines.isEmpty:
                let text = lines.joined(separator: "\n").composed
                try connection.run(
                    "INSERT INTO finding(rowid, words, lines) VALUES (\(id), \(text.separatingWords), \(text))")
            case .lines, .nothing: break
            }
        }
    }

    /// The files that have results and fail a test.
    package func files(failing isWanted: (ContentHash) throws -> Bool) throws -> [ContentHash] {
        try database.read { connection in
            var unwanted: [ContentHash] = []
            try connection.scan("SELECT sha256 FROM file") { row in
                let file = ContentHash(bytes: row.bytes())
                if try !isWanted(file) { unwanted.append(file) }
                return true
            }
            return unwanted
        }
    }

    /// Removes all that was found in some files.
    package func forget(_ files: [ContentHash]) throws {
        let hadWords = try subject == .text && files.contains { try !lines(in: $0).isEmpty }
        let hadResults = try database.write { connection in
            let hadResults = try Self.delete(files, on: connection)
            // FTS5 only marks words as deleted, and drops them when it merges its segments.
            if hadWords { try connection.run("INSERT INTO finding(finding) VALUES ('optimize')") }
            return hadResults
        }
        if hadWords {
            try database.compact()
        } else if hadResults {
            _ = try database.emptyWAL()
        }
    }

    /// Deletes the results of some files, and returns whether there were any.
    @discardableResult
    private static func delete(_ files: [ContentHash], on connection: Connection) throws -> Bool {
        var count = 0
        for file in files { count += try connection.run("DELETE FROM file WHERE sha256 = \(file.bytes)") }
        if count > 0 { try connection.run("UPDATE state SET generation = generation + 1") }
        return count > 0
    }
}

extension AnalysisDatabase.Subject {
    /// The column of `finding` that refers to a row of `file`.
    fileprivate var key: String { self == .text ? "rowid" : "id" }
}

/// How far a reader that keeps findings in memory has read.
package struct ReadingMark: Hashable, Sendable {
    var generation: Int?
    var lastFile = 0

    package init() {}

    /// Moves the mark to the database's present state.
    ///
    /// - Returns: The row of `file` after which the reader must read. It is 0 if all that it has is out of date.
    mutating func advance(on connection: Connection) throws -> Int {
        let present = try connection.int("SELECT generation FROM state")
        let start = present == generation ? lastFile : 0
        generation = present
        lastFile = try connection.int("SELECT max(id) FROM file") ?? 0
        return start
    }
}
