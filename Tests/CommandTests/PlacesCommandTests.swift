import Foundation
import PhotosTestSupport
import Testing

@Suite struct PlacesCommandTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    @Test func placesAndTripsAreListed() throws {
        for number in 1...6 { try shell.files.jpeg("in/\(number).jpg", taken: "2024:05:0\(number) 10:00:00") }
        try shell.run("import", shell.path("in"))
        #expect(try shell.objects("places").isEmpty && shell.objects("trips").isEmpty)
        try shell.run("set", "--until", "2024-05-04", "--location", "Bergen, Norway")
        try shell.run("set", "--since", "2024-05-05", "--location", "Oslo")

        #expect(try shell.run("places") == "PLACE     ASSETS\nNorway    6\n  Bergen  4\n  Oslo    2")
        #expect(try shell.objects("places").map { $0["town"] as? String } == ["Bergen", "Oslo"])
        #expect(try shell.run("trips").hasSuffix("2024-05-01  2024-05-06  6       Bergen and Oslo"))
        let trip = try #require(shell.objects("trips").first)
        let ends = ["since", "until"].map { trip[$0] as? String ?? "" }
        #expect(try shell.initials("--since", ends[0], "--until", ends[1]) == "123456")
    }
}
