import PhotosRemote
import Testing

@Suite struct ObjectKeyTests {
    @Test(arguments: ["", "/a", "a/", "a//b", "..", "a/../b", ".drafts/a", "a b", "a\0", "é", "a?b", "a%2F"])
    func refusesWhatIsUnsafeInAPathOrURL(_ text: String) {
        #expect(throws: StoreError.self) { try ObjectKey(text) }
    }

    @Test func keepsAValidKey() throws { #expect(try ObjectKey("blobs/0a/F_1-2.x").description == "blobs/0a/F_1-2.x") }
}
