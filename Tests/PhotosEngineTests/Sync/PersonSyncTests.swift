import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import Testing

/// A person's name is in the remote for as long as a photo has it, and no longer.
@Suite struct PersonSyncTests {
    let cloud: Cloud
    /// Imports derive it from the name, so two devices can make the same person.
    let uuid = UUID().uuidString

    init() throws { cloud = try Cloud() }

    private func tag(_ photo: String, on device: Device) throws {
        let asset = try device.asset(photo).id
        try device.library.write { transaction in
            let new = CollectionRecord(uuid: uuid, kind: .album, subtype: CollectionRecord.personAlbum, title: "Ingrid")
            let person = try transaction.albumID(uuid: uuid) ?? transaction.insert(new).id
            try transaction.append([asset], toAlbum: person)
            try transaction.updateAsset(asset) {
                $0.people = [PersonTag(name: "Ingrid")].compactMap(\.self)
                $0.personDecisions = [PersonDecision(person: uuid, isPresent: true, face: nil)]
            }
        }
    }

    /// Each person's name, followed by their photos.
    private func people(on device: Device) throws -> [[String?]] {
        try device.library.read { try $0.personAlbums() }.map { try [$0.title] + device.names(inAlbum: $0.id) }
    }

    private func newDevice() throws -> Device {
        let device = try cloud.device("new")
        try device.sync()
        return device
    }

    @Test func aNameLeavesWithItsLastPhotoAndNoPurgedPhotoPointsToIt() throws {
        let (first, second) = try cloud.pair(with: "a", "b")
        for photo in ["a", "b"] { try tag(photo, on: first) }
        try cloud.settle(first, second)
        try first.purge("a")
        try first.trash("b")
        try cloud.settle(first, second)
        try second.prune()
        let entries = try cloud.keys("states/").map { try String(contentsOf: (cloud.folder / $0).url, encoding: .utf8) }
        // The person's own entry, and that of the photo in Recently Deleted.
        #expect(entries.joined().split(separator: "\n").count { $0.contains(uuid) } == 2)

        try first.purge("b")
        try cloud.settle(first, second)
        try second.prune()
        #expect(try !cloud.mentions("Ingrid") && !cloud.mentions(uuid))
        try first.repair()
        #expect(try !cloud.mentions("Ingrid") && people(on: newDevice()) == [])
    }

    @Test func theNameInAPhotoThatWasPurgedBeforeItsFirstSyncIsNeverSent() throws {
        let (first, second) = try cloud.pair(with: "kept")
        try first.add("a")
        try tag("a", on: first)
        try first.purge("a")
        try cloud.settle(first, second)
        #expect(try !cloud.mentions("Ingrid"))
        try tag("kept", on: first)
        try cloud.settle(first, second)
        #expect(try people(on: second) == [["Ingrid", "kept"]])
    }

    @Test(arguments: [false, true]) func aDeviceThatWasAwayBringsTheNameBack(restores: Bool) throws {
        let (first, second) = try cloud.pair(with: "a", "b")
        try tag("a", on: first)
        try first.trash("a")
        try cloud.settle(first, second)
        try restores ? second.change("a") { $0.trashedAt = nil } : tag("b", on: second)
        try first.purge("a")
        try first.prune()
        #expect(try !cloud.mentions("Ingrid"))
        try second.sync()
        #expect(try people(on: newDevice()) == [["Ingrid", restores ? "a" : "b"]])
    }

    @Test func aNameThatChangedWhileThePersonWasInNoPhotoArrivesLater() throws {
        let (first, second) = try cloud.pair(with: "a", "b")
        try tag("a", on: first)
        try cloud.settle(first, second)
        try first.purge("a")
        try first.library.write { transaction in
            try transaction.updateCollection(#require(try transaction.albumID(uuid: uuid))) { $0.title = "Inga" }
        }
        try cloud.settle(first, second)
        try tag("b", on: second)
        try cloud.settle(first, second)
        #expect(try people(on: second) == [["Inga", "b"]])
    }
}
