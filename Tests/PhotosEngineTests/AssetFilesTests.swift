import PhotosCore
import PhotosEngine
import Testing

@testable import PhotosCatalog

@Suite struct AssetFilesTests {
    private func pair(hasJPEG: Bool, hasRAW: Bool, traits: MediaTraits) -> AssetFiles {
        let hash = ContentHash(bytes: Array(repeating: 1, count: 32))
        let blob = BlobRecord(id: 1, hash: hash, byteCount: 1, damage: nil, location: nil)
        let resources = [
            ResourceRecord(role: .photo, filename: "jpeg", contentType: "public.jpeg", blob: hasJPEG ? blob : nil),
            ResourceRecord(
                role: .alternatePhoto, filename: "raw", contentType: "com.adobe.raw-image", blob: hasRAW ? blob : nil),
        ]
        return AssetFiles(resources, traits: traits)
    }

    @Test func aPairShowsTheHalfThatTheLibraryHas() {
        #expect(pair(hasJPEG: true, hasRAW: true, traits: .prefersRAW).picture(.current)?.filename == "raw")
        #expect(pair(hasJPEG: false, hasRAW: true, traits: []).picture(.current)?.filename == "raw")
        let lackingRAW = pair(hasJPEG: true, hasRAW: false, traits: .prefersRAW)
        #expect(lackingRAW.picture(.current)?.filename == "jpeg")
        #expect(lackingRAW.picture(.original)?.filename == "raw")
    }
}
