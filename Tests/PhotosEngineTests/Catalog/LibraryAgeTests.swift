import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosTestSupport
import Testing

@Suite struct LibraryAgeTests {
    /// What a machine says at a later write, in days since a deletion.
    struct Moment: Sendable {
        var date: Double
        var boot = "first"
        var uptime: Double
        var synchronized: Double?
    }

    /// Whether an asset is purged by writes at these moments.
    private func isPurged(after moments: Moment..., startSynchronized: Bool = false) throws -> Bool {
        let scratch = try Scratch()
        let start = Date()
        let moment = Locked(Moment(date: 0, uptime: 0, synchronized: startSynchronized ? 0 : nil))
        let library = try Library(
            root: scratch.path, now: { start + moment.current.date * 86_400 },
            readUptime: {
                let now = moment.current
                return UptimeReading(
                    bootID: now.boot, uptime: now.uptime * 86_400,
                    synchronizedTime: now.synchronized.map { start + $0 * 86_400 })
            })
        var record = AssetRecord(mediaType: .image, filename: "a.jpg", contentType: "public.jpeg", addedAt: start)
        record.trashedAt = start
        let id = try library.write { try $0.insert(record).id }
        for next in moments {
            moment.withLock { $0 = next }
            try library.write { try $0.insert(CollectionRecord(kind: .album, subtype: CollectionRecord.regularAlbum)) }
        }
        return try library.read { try $0.asset(id) } == nil
    }

    @Test func timeCountsWhenTheDateAndTheUptimeAgree() throws {
        #expect(try !isPurged(after: Moment(date: 29.9, uptime: 29.9)))
        #expect(try isPurged(after: Moment(date: 15, uptime: 15), Moment(date: 30.1, uptime: 30.1)))
        #expect(try !isPurged(after: Moment(date: 3650, uptime: 1), Moment(date: 2, uptime: 2)))
        #expect(try !isPurged(after: Moment(date: -3650, uptime: 1), Moment(date: 2, uptime: 2)))
        #expect(try !isPurged(after: Moment(date: 1, uptime: 400)))
    }

    @Test func timeWhileTheMachineIsOffCountsOnlyByATimeServer() throws {
        let later = Moment(date: 31, boot: "second", uptime: 0.1, synchronized: 31)
        #expect(try isPurged(after: later, startSynchronized: true))
        #expect(try !isPurged(after: later))
        let misled = Moment(date: 3650, boot: "second", uptime: 0.1, synchronized: 2)
        #expect(try !isPurged(after: misled, startSynchronized: true))
    }

    @Test func anotherMachinesUptimeDoesNotCount() throws {
        #expect(try !isPurged(after: Moment(date: 3650, boot: "a server", uptime: 400)))
    }

    @Test func theKernelIsRead() throws {
        let reading = try #require(UptimeReading.current())
        #expect(UUID(uuidString: reading.bootID) != nil)
        #expect(reading.uptime > 0)
    }
}
