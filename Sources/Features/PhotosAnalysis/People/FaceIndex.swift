import PhotosCatalog
import PhotosCore
import PhotosModels

/// All the faces of a library with their groups, in memory. It belongs to one thread at a time.
final class FaceIndex {
    typealias Face = FaceGroups.Face

    struct Record {
        let id: FaceID
        let file: FileKey
        let region: PictureRegion
        let quality: Double
        /// False for a face that is too small or too far turned to be compared.
        let isDistinct: Bool
        /// What the database has as its group.
        var storedGroup: Int?
    }

    /// All faces are grouped afresh when there are this many times as many as at the last time. The total work then
    /// stays in proportion to their number.
    private static let growthBeforeRegrouping = 1.25

    private(set) var records: [Record] = []
    private(set) var groups = FaceGroups()
    private var facesInFile: [FileKey: Range<Face>] = [:]
    /// It changes when the faces or their groups do.
    private(set) var mark = ReadingMark()
    private var ungrouped: [Face] = []
    private var firstFaceOfStoredGroup: [Int: Face] = [:]

    func faces(in file: FileKey?) -> Range<Face> { file.flatMap { facesInFile[$0] } ?? 0..<0 }

    /// Reads what has been stored since the last call.
    func refresh(from database: AnalysisDatabase) throws {
        var moved = mark
        defer { mark = moved }
        try database.readFaces(model: ModelKind.faces.version, after: &moved, startOver: removeAll, visit: add)
    }

    /// Puts the faces that have no group yet in one, and stores that.
    func groupNewFaces(in database: AnalysisDatabase) throws {
        try refresh(from: database)
        guard !ungrouped.isEmpty else { return }
        let startsAfresh =
            try Double(records.count) >= Self.growthBeforeRegrouping * Double(database.regroupedFaceCount())
        let changedGroups = startsAfresh ? groups.regroup(adding: ungrouped) : groups.place(ungrouped)
        ungrouped = []
        var changes: [(face: FaceID, group: Int)] = []
        for group in changedGroups {
            let stored = records[Int(group)].id.packed
            for member in groups.members(of: group).lazy.map(Int.init) where records[member].storedGroup != stored {
                records[member].storedGroup = stored
                changes.append((records[member].id, stored))
            }
        }
        var moved = mark
        // If the groups cannot be stored, the next refresh must read the old ones again.
        mark = ReadingMark()
        changes.sort { $0.face.packed < $1.face.packed }
        try database.store(groups: changes, regroupedCount: startsAfresh ? records.count : nil, keeping: &moved)
        mark = moved
    }

    private func removeAll() {
        records = []
        groups = FaceGroups()
        facesInFile = [:]
        ungrouped = []
        firstFaceOfStoredGroup = [:]
    }

    private func add(in file: FileKey, id: FaceID, _ found: FoundFace, storedGroup: Int?) {
        let face = groups.add(found.vector ?? [], in: file)
        records.append(
            Record(
                id: id, file: file, region: found.region, quality: found.quality, isDistinct: found.vector != nil,
                storedGroup: storedGroup))
        facesInFile[file] = (facesInFile[file]?.lowerBound ?? face)..<face + 1
        if let storedGroup {
            let first = firstFaceOfStoredGroup[storedGroup] ?? face
            firstFaceOfStoredGroup[storedGroup] = first
            groups.restore(face, to: first)
        } else if found.vector != nil {
            ungrouped.append(face)
        }
    }
}
