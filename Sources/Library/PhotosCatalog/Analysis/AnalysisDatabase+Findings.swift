import Foundation
import PhotosCore

/// A face as it is stored.
package struct FoundFace: Sendable {
    package let region: PictureRegion
    /// Greater for a face that makes a better cover.
    package let quality: Double
    /// Nil for a face that cannot be told from others.
    package let vector: [Int8]?

    package init(region: PictureRegion, quality: Double, vector: [Int8]?) {
        self.region = region
        self.quality = quality
        self.vector = vector
    }

    func insert(number: Int, file: Int, on connection: Connection) throws {
        try connection.run(
            """
            INSERT INTO finding VALUES (\(file), \(number), \(region.x), \(region.y), \(region.width), \(region.height),
                \(quality), \(vector?.map(UInt8.init(bitPattern:))), NULL)
            """)
    }
}

/// Names a stored face: its file's row, and its number among that file's faces.
package struct FaceID: Hashable, Sendable {
    let file: Int
    package let number: Int

    /// The face as one number, by which a group is named after one of its faces.
    package var packed: Int { file << 8 | number }
}

// Each of these is for the database of one subject.
extension AnalysisDatabase {
    /// Visits the files whose vectors are new since a mark, and moves the mark.
    ///
    /// - Parameter startOver: Called first if what was read before is out of date. Every file is then visited.
    package func readVectors(
        model: String, after mark: inout ReadingMark, startOver: () -> Void,
        visit: (FileKey, UnsafeRawBufferPointer) -> Void
    ) throws {
        try scanFindings("vectors", model: model, after: &mark, startOver: startOver) { key, row in
            row.withBytes { visit(key, $0) }
        }
    }

    /// Does the same for faces, each with the number that it shares with the others of its group, if it has been
    /// grouped.
    package func readFaces(
        model: String, after mark: inout ReadingMark, startOver: () -> Void,
        visit: (FileKey, FaceID, FoundFace, _ group: Int?) -> Void
    ) throws {
        let columns = "id, number, x, y, width, height, quality, vector, group_id"
        try scanFindings(columns, model: model, after: &mark, startOver: startOver) { key, row in
            let id = FaceID(file: row.int(), number: row.int())
            guard
                let region = PictureRegion(x: row.double(), y: row.double(), width: row.double(), height: row.double())
            else { return }
            let face = FoundFace(
                region: region, quality: row.double(), vector: row.optionalBytes()?.map(Int8.init(bitPattern:)))
            visit(key, id, face, row.optionalInt())
        }
    }

    /// How many faces there were when all of them were last grouped afresh.
    package func regroupedFaceCount() throws -> Int {
        try database.read { try $0.int("SELECT regrouped_faces FROM state") } ?? 0
    }

    /// Stores the groups of some faces. The mark stays valid, unless another program has changed the faces meanwhile.
    ///
    /// - Parameter regroupedCount: The number of faces, if all of them were grouped afresh.
    package func store(groups: [(face: FaceID, group: Int)], regroupedCount: Int?, keeping mark: inout ReadingMark)
        throws
    {
        try database.write { connection in
            for (face, group) in groups {
                try connection.run(
                    "UPDATE finding SET group_id = \(group) WHERE id = \(face.file) AND number = \(face.number)")
            }
            try connection.run(
                "UPDATE state SET generation = generation + 1, regrouped_faces = ifnull(\(regroupedCount), regrouped_faces)"
            )
        }
        mark.generation? += 1
    }

    /// The lines of text in a file, in the order of reading.
    package func lines(in file: ContentHash) throws -> [String] {
        let text = try database.read { connection in
            try connection.first(
                "SELECT lines FROM finding WHERE rowid = (SELECT id FROM file WHERE sha256 = \(file.bytes))"
            ) {
                $0.text()
            }
        }
        return text?.components(separatedBy: "\n") ?? []
    }

    func files(withWordStarting word: String) throws -> [ContentHash] {
        try database.read { connection in
            try connection.all(
                "SELECT sha256 FROM file WHERE id IN (SELECT rowid FROM finding WHERE finding MATCH \(word.prefixQuery))"
            ) { ContentHash(bytes: $0.bytes()) }
        }
    }

    private func scanFindings(
        _ columns: String, model: String, after mark: inout ReadingMark, startOver: () -> Void,
        visit: (FileKey, inout Row) -> Void
    ) throws {
        var moved = mark
        // If the reading fails half way, the next one starts over.
        mark = ReadingMark()
        try database.read { connection in
            let start = try moved.advance(on: connection)
            if start == 0 { startOver() }
            try connection.scan(
                """
                SELECT sha256, \(raw: columns) FROM file CROSS JOIN finding USING (id)
                WHERE file.id > \(start) AND model = \(model) ORDER BY file.id
                """
            ) { row in
                let key = row.withBytes(FileKey.init(hash:))
                visit(key, &row)
                return true
            }
        }
        mark = moved
    }
}
