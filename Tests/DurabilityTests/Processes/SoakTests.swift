import Foundation
import PhotosTestSupport
import Testing

@Suite struct SoakTests {
    @Test func memoryAndDescriptorsStayFlatOverManyImageRequests() throws {
        let world = try World()
        let picture = try Data(contentsOf: Quadrants.write("base.jpg", in: world.scratch, width: 1200, height: 900))
        for number in 0..<23 { try world.scratch.write("in/\(number).jpg", picture + [UInt8(number)]) }
        for words in [
            ["import", world.scratch.url("in").path], ["config", "memory-cache", "2MB"],
            ["config", "disk-cache", "1MB"],
        ] {
            try #require(world.run("photokit", words).status == 0)
        }
        let outcome = try world.run("stress", ["soak", isLongRun ? "100000" : "2000"])
        try #require(outcome.status == 0, "\(outcome.errors)")
        // The first readings are from before the caches and the pools are full.
        let readings = outcome.text.split(separator: "\n").map { $0.split(separator: " ").compactMap { Int($0) } }
        let early = readings[2..<5]
        let late = readings[7...]
        #expect(late.map { $0[0] }.min()! < early.map { $0[0] }.max()! + (12 << 20), "\(outcome.text)")
        #expect(late.map { $0[1] }.min()! <= early.map { $0[1] }.max()! + 8, "\(outcome.text)")
        if isLongRun { print("bytes and descriptors after each tenth:\n\(outcome.text)") }
    }
}
