import PhotosModels

/// Says which groups of faces may be near a vector, at a cost that hardly grows with their number.
///
/// The few hundred largest groups, which are the family and its friends, are always candidates, and so is every group
/// of a small library. The rest are found by hashing: each bit of a hash says on which side of a random plane a vector
/// lies, so vectors that are near each other are likely to have the same hash in one of many tables.
final class NeighbourIndex {
    typealias Face = FaceGroups.Face

    /// Up to this many faces, every group is a candidate.
    private static let mostFacesWithoutHashing = 4000
    private static let mostLargeGroups = 256
    private static let tableCount = 32
    /// A bucket that is full drops its oldest entry, which bounds the work for a vector that is like very many.
    private static let bucketSize = 8

    /// The mean of all faces. The planes pass through it, so that each parts them evenly.
    private let centre: [Int16]
    private let faceCount: Int
    private let hashBits: Int
    private let planes = VectorMatrix(length: FaceModel.vectorLength)
    private let allPlanes: [Int32]
    /// Each bucket of each table, the newest entry first, with -1 for an empty place.
    private var buckets: [Face]
    /// The groups that are always candidates, each with its size when it was last inserted.
    private var largeGroups: [(group: Face, size: Int)] = []
    /// For each group, the number of the last search that took it as a candidate.
    private var lastSearch: [Int32] = []
    private var searchCount: Int32 = 0

    init(centre: [Int16], faceCount: Int) {
        self.centre = centre
        self.faceCount = faceCount
        // With about two faces for each bucket, few buckets are full.
        hashBits = faceCount <= Self.mostFacesWithoutHashing ? 0 : Int.bitWidth - faceCount.leadingZeroBitCount - 2
        allPlanes = (0..<Self.tableCount * hashBits).map(Int32.init)
        buckets = Array(repeating: -1, count: hashBits == 0 ? 0 : (Self.tableCount * Self.bucketSize) << hashBits)
        // The planes are the same every time, and so are the groups.
        var random: UInt64 = 1
        for _ in allPlanes {
            let plane = (0..<planes.length).map { _ -> Int8 in
                random = random &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
                return random >> 63 == 0 ? 1 : -1
            }
            plane.withUnsafeBytes(planes.append)
        }
    }

    /// False once the faces have so grown in number that a new index is needed.
    func suits(faceCount present: Int) -> Bool { present <= max(2 * faceCount, Self.mostFacesWithoutHashing) }

    /// Adds a group, or adds it again after its mean has moved.
    func insert(_ group: Face, mean: UnsafeMutableBufferPointer<Int8>, size: Int) {
        if hashBits == 0 || size > 2 { largeGroups.append((group, size)) }
        for start in bucketStarts(for: mean) {
            for place in (start + 1..<start + Self.bucketSize).reversed() { buckets[place] = buckets[place - 1] }
            buckets[start] = group
        }
    }

    /// The groups that may be near a vector, each once.
    ///
    /// - Parameter groups: The present group of each face, since an entry's group may have joined another.
    func candidates(near mean: UnsafeMutableBufferPointer<Int8>, groups: [Face]) -> [Face] {
        if hashBits > 0, largeGroups.count > Self.mostLargeGroups * 5 / 4 {
            let largestFirst = largeGroups.sorted { $0.size > $1.size }.withoutRepeats { groups[Int($0.group)] }
            largeGroups = Array(largestFirst.prefix(Self.mostLargeGroups))
        }
        lastSearch += repeatElement(0, count: groups.count - lastSearch.count)
        searchCount += 1
        // In a large library each of these reads waits for memory. In loops with no branch, the waits overlap.
        var entries = largeGroups.map(\.group)
        for start in bucketStarts(for: mean) { entries += buckets[start..<start + Self.bucketSize] }
        let present = entries.filter { $0 >= 0 }.map { groups[Int($0)] }
        return present.filter { group in
            defer { lastSearch[Int(group)] = searchCount }
            return lastSearch[Int(group)] != searchCount
        }
    }

    /// Where the vector's bucket begins in each table.
    private func bucketStarts(for mean: UnsafeMutableBufferPointer<Int8>) -> [Int] {
        guard hashBits > 0 else { return [] }
        let sides = planes.products(of: centre.indices.map { Int16(mean[$0]) - centre[$0] }, with: allPlanes)
        return (0..<Self.tableCount).map { table in
            let hash = (table * hashBits..<(table + 1) * hashBits).reduce(0) { $0 << 1 | (sides[$1] > 0 ? 1 : 0) }
            return (table << hashBits | hash) * Self.bucketSize
        }
    }
}
