import Foundation

/// What an album and a folder have in common.
protocol OrderedContainer {
    /// The row of an object, which must be one that may be put here if `isJoining`.
    func id(of identifier: String, isJoining: Bool) throws -> Int
    /// What a fetch without options shows.
    func shownIDs() throws -> [Int]
    func contains(_ id: Int) throws -> Bool
    /// Adds or moves objects so that they stand together just before `anchor`, or else at the end.
    func place(_ ids: [Int], before anchor: Int?) throws
    func remove(_ id: Int) throws
}

/// Carries out edits whose indexes refer to a list that may be out of date.
///
/// It keeps that list in step, and turns each index into "before this neighbour". So members that the list does
/// not show, such as hidden ones or another program's additions, stay where they are.
struct OrderEditor {
    private let container: any OrderedContainer
    private var list: [Int]

    /// - Parameter snapshot: The list that the indexes refer to. Nil means the container as it is.
    static func apply(_ edits: [OrderEdit], to container: any OrderedContainer, snapshot: () throws -> [Int]?) throws {
        // Appending needs no list, so its cost does not grow with the album.
        let list = try edits.contains(where: \.usesIndexes) ? snapshot() ?? container.shownIDs() : []
        var editor = OrderEditor(container: container, list: list)
        for edit in edits { try editor.apply(edit) }
    }

    private mutating func apply(_ edit: OrderEdit) throws {
        switch edit {
        case .append(let objects):
            let ids = try newMemberIDs(among: objects).compactMap { $0 }
            list += ids
            try container.place(ids, before: nil)
        case .insert(let objects, let indexes): try insert(objects, at: indexes)
        case .remove(let objects): try remove(objects.map { try container.id(of: $0, isJoining: false) })
        case .removeAt(let indexes): try remove(ids(at: indexes))
        case .replace(let indexes, let objects):
            try remove(ids(at: indexes))
            try insert(objects, at: indexes)
        case .move(let indexes, let destination):
            let moving = try ids(at: indexes)
            list.removeAll(where: Set(moving).contains)
            guard (0...list.count).contains(destination) else { throw outOfRange(destination) }
            list.insert(contentsOf: moving, at: destination)
            try container.place(moving.filter(container.contains), before: anchor(from: destination + moving.count))
        }
    }

    /// Inserts objects at indexes of the list. An object that is already a member stays where it is, and the later
    /// indexes close up.
    private mutating func insert(_ objects: [String], at indexes: IndexSet) throws {
        if let last = indexes.last, last >= list.count + indexes.count { throw outOfRange(last) }
        var skipped = 0
        var runs = [Range<Int>]()
        for (id, index) in zip(try newMemberIDs(among: objects), indexes) {
            guard let id else {
                skipped += 1
                continue
            }
            let place = index - skipped
            list.insert(id, at: place)
            let start = runs.last?.upperBound == place ? runs.removeLast().lowerBound : place
            runs.append(start..<place + 1)
        }
        for run in runs { try container.place(Array(list[run]), before: anchor(from: run.upperBound)) }
    }

    private mutating func remove(_ ids: [Int]) throws {
        list.removeAll(where: Set(ids).contains)
        for id in ids { try container.remove(id) }
    }

    /// The row of each object, or nil for one that is a member already or a repeat.
    private func newMemberIDs(among objects: [String]) throws -> [Int?] {
        var seen: Set<Int> = []
        return try objects.map {
            let id = try container.id(of: $0, isJoining: true)
            return try seen.insert(id).inserted && !container.contains(id) ? id : nil
        }
    }

    /// The first entry of the list from `index` on that is still a member. Nil stands for the end.
    private func anchor(from index: Int) throws -> Int? { try list[index...].first(where: container.contains) }

    private func ids(at indexes: IndexSet) throws -> [Int] {
        if let last = indexes.last, last >= list.count { throw outOfRange(last) }
        return indexes.map { list[$0] }
    }

    private func outOfRange(_ index: Int) -> PHPhotosError {
        PHPhotosError(.changeNotSupported, "index \(index) is beyond the end of a collection of \(list.count)")
    }
}
