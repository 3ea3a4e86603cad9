import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote
import Testing

@Suite struct ColdStorageTests {
    let cloud: Cloud

    init() throws { cloud = try Cloud() }

    @Test func archivedFilesFailNoSyncAndAreRestoredOnlyForAReader() throws {
        let (first, second) = try cloud.pair(with: "a")
        for device in [first, second] {
            device.faults.withLock { $0.archivesFiles = true }
            device.options.maintains = true
            device.options.checksEvictedFiles = true
            let requests = try device.requests {
                let outcome = try device.repair()
                #expect(outcome.problems == [] && outcome.uploadedFiles == 0)
            }
            #expect(!requests.contains { $0.hasPrefix("restore") })
        }
        try second.add("b")
        #expect(try second.sync().uploadedFiles == 1)

        let downloads: Downloads = try second.library.part()
        let resource = try second.resources(of: second.asset("a"))[0]
        let error = #expect(throws: PhotoError.self) { try downloads.fetch(resource) }
        #expect(error?.description.contains("is being restored") == true)
        #expect(try second.library.read { try $0.lostFiles() }.isEmpty)
        #expect(second.faults.current.requests.count { $0.hasPrefix("restore") } == 1)
        second.faults.withLock { $0.archivesFiles = false }
        try downloads.fetch(resource)
    }

    @Test func onlyOriginalsGetTheStorageClass() throws {
        let first = try cloud.device("first")
        try first.library.set(.storageClass, to: "glacier")
        try first.add("a")
        try first.edit(first.asset("a"), to: "sepia")
        let cold = try first.requests { try first.sync() }.filter { $0.hasSuffix(" GLACIER") }
        #expect(try cold.map { try $0.contains(SHA256.hash(Data("a".utf8)).description) } == [true])
    }
}
