import AssetsLibrary
import PhotosTesting
import Testing

@Suite(.photoLibrary, .timeLimit(.minutes(10))) struct LegacySafetyTests {
    @Test func aJPEGThatIsSavedWithMetadataKeepsItsCodedPicture() async throws {
        let library = ALAssetsLibrary()
        let sample = try await library.asset(photos.add())
        let image = UIImage(cgImage: sample.defaultRepresentation().fullResolutionImage().takeUnretainedValue())
        let jpeg = try #require(image.jpegData(compressionQuality: 0.4))
        let metadata = [kCGImagePropertyTIFFDictionary: [kCGImagePropertyTIFFModel: "Overridden"]]
        let url = try await written {
            library.writeImageData(toSavedPhotosAlbum: jpeg, metadata: metadata, completionBlock: $0)
        }

        let file = try #require(await library.asset(url)?.defaultRepresentation())
        var bytes = [UInt8](repeating: 0, count: Int(file.size()))
        file.getBytes(&bytes, fromOffset: 0, length: Int(file.size()), error: nil)
        #expect(Data(bytes.suffix(jpeg.count - 2)) == jpeg.dropFirst(2))
        #expect((file.metadata()["{TIFF}"] as? [String: Any])?["Model"] as? String == "Overridden")
    }

    @Test func aLookupThatMeetsDamageFailsAndDoesNotSayThatTheAssetIsGone() async throws {
        let library = ALAssetsLibrary()
        let url = try await library.asset(photos.add()).defaultRepresentation().url()
        try photos.library.engine().catalog.database.write { try $0.runScript("ALTER TABLE asset RENAME TO lost") }
        #expect(await code { try await library.asset(url) as Any } != nil)
    }

    @Test func anEnumerationLeavesOutWhatCannotBeRead() async throws {
        try photos.add()
        try photos.add()
        let group = try #require(await ALAssetsLibrary().groups().last)
        var seen: [Bool] = []
        let engine = try photos.library.engine()
        group.enumerateAssets { asset, _, _ in
            seen.append(asset != nil)
            try? engine.catalog.database.write { try $0.runScript("ALTER TABLE asset RENAME TO lost") }
        }
        #expect(seen == [true, false])
        #expect(photos.library.unavailabilityReason != nil)
    }
}
