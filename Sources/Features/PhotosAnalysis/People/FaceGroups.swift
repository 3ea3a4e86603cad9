import PhotosCatalog
import PhotosModels

/// Sorts faces into groups that each show one person, by their vectors alone. It belongs to one thread at a time.
///
/// It is average linkage: two groups join when their faces are near each other on average, the nearest first. That
/// average follows from each group's mean and spread, so a comparison costs the same for groups of any size.
final class FaceGroups {
    /// Faces are numbered in the order of their addition. A group has the number of its first face.
    typealias Face = Int32

    /// A group of more than one face.
    private struct Crowd {
        var members: [Face]
        var sums: [Int32]
    }

    /// dlib's numbers lie between -0.5 and 0.5, and are stored multiplied by this.
    private static let scale: Float = 256
    /// The root mean square distances up to which groups join, round after round. The last was chosen on adults' faces.
    private static let thresholds: [Float] = [0.36, 0.42, 0.47, 0.51, 0.54]
    /// A group up to this size is looked at again when it grows. A larger one waits until all are grouped afresh.
    private static let largestToReconsider = 100

    private let vectors = VectorMatrix(length: FaceModel.vectorLength)
    private var files: [FileKey] = []
    /// The group of each face.
    private(set) var groups: [Face] = []
    // These three describe the group that has a face's number. They mean nothing for the other faces.
    private let means = VectorMatrix(length: FaceModel.vectorLength)
    /// The mean squared length of the group's vectors.
    private var squaredLengths: [Float] = []
    private var crowds: [Face: Crowd] = [:]
    /// The faces that have a vector, and have been grouped.
    private var placed: [Face] = []
    private var neighbours: NeighbourIndex?

    static func quantized(_ vector: [Float]) -> [Int8] {
        vector.map { $0.isFinite ? Int8(min(max(($0 * scale).rounded(), -127), 127)) : 0 }
    }

    /// Adds a face as a group of its own. The faces of one file must come one after another.
    func add(_ vector: [Int8], in file: FileKey) -> Face {
        let face = Face(groups.count)
        vector.withUnsafeBytes(vectors.append)
        vector.withUnsafeBytes(means.append)
        files.append(file)
        groups.append(face)
        squaredLengths.append(vectors.squaredLength(of: Int(face)))
        return face
    }

    /// Puts a face in the group that was found for it before, which may be its own.
    func restore(_ face: Face, to other: Face) {
        if face != other { join(groups[Int(other)], face) }
        placed.append(face)
        neighbours = nil
    }

    func members(of group: Face) -> [Face] { crowds[group]?.members ?? [group] }

    /// Joins some faces that are still alone to the groups, and to each other.
    ///
    /// - Returns: The groups that they are in afterwards.
    func place(_ faces: [Face]) -> [Face] { link(faces).flatMap(reconsider) }

    /// Joins faces to their neighbours, the nearest first, and returns the groups that they end in.
    private func link(_ faces: [Face]) -> [Face] {
        if neighbours?.suits(faceCount: groups.count) != true { neighbours = makeIndex(expecting: faces) }
        var changed = faces
        for (round, threshold) in Self.thresholds.enumerated() {
            for face in changed where groups[Int(face)] == face {
                let hasJoined = joinNearest(to: face, within: threshold)
                if round == 0, !hasJoined { neighbours?.insert(face, mean: means[Int(face)], size: 1) }
            }
            changed = changed.map { groups[Int($0)] }.withoutRepeats
        }
        placed += faces
        return changed
    }

    /// Forgets all groups and finds them afresh, which mends what the order of the faces' arrival has caused.
    func regroup(adding faces: [Face]) -> [Face] {
        let all = (placed + faces).sorted()
        separate(all)
        placed = []
        neighbours = nil
        return link(all)
    }

    /// Groups a group's faces afresh among themselves, and returns the parts. A person's first few faces can lie near
    /// enough to somebody else's to join them, and only the later ones show that they are two.
    private func reconsider(_ group: Face) -> [Face] {
        guard (3...Self.largestToReconsider).contains(size(of: group)) else { return [group] }
        let faces = members(of: group).sorted()
        let trial = FaceGroups()
        let parts = trial.link(faces.map { trial.add(Array(vectors[Int($0)]), in: files[Int($0)]) })
        guard parts.count > 1 else { return [group] }
        separate(faces)
        return parts.map { part in
            let members = trial.members(of: part).map { faces[Int($0)] }
            let joined = members.dropFirst().reduce(members[0]) { join($0, $1) }
            neighbours?.insert(joined, mean: means[Int(joined)], size: members.count)
            return joined
        }
    }

    /// Makes each of some faces a group of its own. They must be all the members of their groups.
    private func separate(_ faces: [Face]) {
        for face in faces.map(Int.init) {
            groups[face] = Face(face)
            crowds[Face(face)] = nil
            _ = means[face].update(fromContentsOf: vectors[face])
            squaredLengths[face] = vectors.squaredLength(of: face)
        }
    }

    /// For each of some faces, which of several sets of faces it is nearest to on average.
    func nearestSet(to faces: [Face], among sets: [[Face]]) -> [Int] {
        let distances = sets.map { set -> [Float] in
            let mean = (0..<vectors.length).map { place in
                Int16(set.reduce(0) { $0 + Int(vectors[Int($1)][place]) } / set.count)
            }
            // A face's own length is left out, since it is the same for every set.
            let squaredLength = set.reduce(0) { $0 + vectors.squaredLength(of: Int($1)) } / Float(set.count)
            return vectors.products(of: mean, with: faces).map { squaredLength - 2 * Float($0) }
        }
        return faces.indices.map { face in sets.indices.min { distances[$0][face] < distances[$1][face] } ?? 0 }
    }

    /// Joins a group to its nearest neighbour, again and again while that is near enough. Returns whether it did.
    private func joinNearest(to start: Face, within threshold: Float) -> Bool {
        let limit = threshold * threshold * Self.scale * Self.scale
        var group = start
        var hasJoined = false
        while let other = nearest(to: group, withinSquared: limit) {
            let sizeBefore = max(size(of: group), size(of: other))
            group = join(group, other)
            hasJoined = true
            // A mean moves less and less as its group grows, so it is indexed again only when the size has doubled.
            if size(of: group).leadingZeroBitCount < sizeBefore.leadingZeroBitCount {
                neighbours?.insert(group, mean: means[Int(group)], size: size(of: group))
            }
        }
        return hasJoined
    }

    private func nearest(to group: Face, withinSquared limit: Float) -> Face? {
        let candidates = neighbours?.candidates(near: means[Int(group)], groups: groups) ?? []
        let products = means.products(of: means[Int(group)].map(Int16.init), with: candidates)
        let own = squaredLengths[Int(group)]
        var near: [(distance: Float, group: Face)] = []
        for (other, product) in zip(candidates, products) where other != group {
            let distance = own + squaredLengths[Int(other)] - 2 * Float(product)
            if distance < limit { near.append((distance, other)) }
        }
        return near.sorted(by: <).first { !shareAPhoto(group, $0.group) }?.group
    }

    /// Two faces of one photo are never one person.
    private func shareAPhoto(_ one: Face, _ other: Face) -> Bool {
        let (smaller, larger) = size(of: one) <= size(of: other) ? (one, other) : (other, one)
        return members(of: smaller).contains { member in
            var first = Int(member)
            while first > 0, files[first - 1] == files[Int(member)] { first -= 1 }
            return (first..<files.count).prefix { files[$0] == files[first] }.contains { groups[$0] == larger }
        }
    }

    private func size(of group: Face) -> Int { crowds[group]?.members.count ?? 1 }

    /// Makes one group of two, and returns it.
    @discardableResult
    private func join(_ one: Face, _ other: Face) -> Face {
        func take(_ group: Face) -> Crowd {
            crowds.removeValue(forKey: group) ?? Crowd(members: [group], sums: vectors[Int(group)].map(Int32.init))
        }
        let kept = min(one, other)
        let absorbed = max(one, other)
        var crowd = take(kept)
        let rest = take(absorbed)
        let share = Float(rest.members.count) / Float(crowd.members.count + rest.members.count)
        squaredLengths[Int(kept)] += share * (squaredLengths[Int(absorbed)] - squaredLengths[Int(kept)])
        crowd.members += rest.members
        for member in rest.members { groups[Int(member)] = kept }
        let mean = means[Int(kept)]
        for place in crowd.sums.indices {
            crowd.sums[place] += rest.sums[place]
            mean[place] = Int8((Float(crowd.sums[place]) / Float(crowd.members.count)).rounded())
        }
        crowds[kept] = crowd
        return kept
    }

    /// Indexes the groups that there are, with room for some faces to come.
    private func makeIndex(expecting faces: [Face]) -> NeighbourIndex {
        var sums = [Int](repeating: 0, count: vectors.length)
        let known = placed.filter { groups[Int($0)] == $0 }
        for face in known + faces {
            for (place, number) in means[Int(face)].enumerated() { sums[place] += Int(number) }
        }
        let centre = sums.map { Int16($0 / max(1, known.count + faces.count)) }
        let index = NeighbourIndex(centre: centre, faceCount: groups.count)
        for group in known { index.insert(group, mean: means[Int(group)], size: size(of: group)) }
        return index
    }
}
