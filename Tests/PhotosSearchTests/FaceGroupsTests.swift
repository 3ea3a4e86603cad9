import PhotosCatalog
import PhotosCore
import PhotosTestSupport
import Testing

@testable import PhotosAnalysis

@Suite struct FaceGroupsTests {
    private func file(_ number: Int) -> FileKey { FileKey(ContentHash(bytes: withUnsafeBytes(of: number, Array.init))) }

    /// The larger number is beyond that up to which every group is compared.
    @Test(arguments: [(600, 600), (600, 7), (9000, 9000), (9000, 500)])
    func facesFindTheirPeople(count: Int, atOnce: Int) {
        var maker = FaceMaker()
        var random = SeededRandom(seed: 3)
        // A third are strangers, a third are of the family, and a third of people who are in about ten photos.
        let people = (0..<count).map {
            [-$0 - 1, Int.random(in: 0..<5, using: &random), 5 + Int.random(in: 0..<count / 30, using: &random)][$0 % 3]
        }
        let groups = FaceGroups()
        for start in stride(from: 0, to: count, by: atOnce) {
            _ = groups.place(
                (start..<min(count, start + atOnce)).map { groups.add(maker.face(of: people[$0]), in: file($0)) })
        }
        let byGroup = Dictionary(grouping: people.indices) { groups.groups[$0] }
        #expect(byGroup.values.allSatisfy { Set($0.map { people[$0] }).count == 1 })
        let splitCount = byGroup.count - Set(people).count
        #expect(splitCount <= count / 300)
    }

    @Test func laterFacesPartTwoPeopleWhoseFirstFacesHaveJoined() {
        let groups = FaceGroups()
        // The first number tells the people apart, and each face differs from all others in one more.
        func arrive(_ numbers: Range<Int>, at position: Float) {
            let faces = numbers.map { number in
                var vector = [Float](repeating: 0, count: 128)
                vector[0] = position
                vector[1 + number] = 0.25
                return groups.add(FaceGroups.quantized(vector), in: file(number))
            }
            _ = groups.place(faces)
        }
        arrive(0..<10, at: 0)
        arrive(10..<12, at: 0.38)
        #expect(Set(groups.groups) == [0])
        arrive(12..<20, at: 0.43)
        #expect(groups.groups == Array(repeating: 0, count: 10) + Array(repeating: 10, count: 10))
    }

    @Test func twoFacesOfOnePhotoNeverJoin() {
        var maker = FaceMaker()
        let groups = FaceGroups()
        let faces = [0, 1, 1, 2, 3].map { groups.add(maker.face(of: 1), in: file($0)) }
        _ = groups.place(faces)
        #expect(groups.groups[1] != groups.groups[2])
        #expect(Set(groups.groups).count == 2)
    }
}
