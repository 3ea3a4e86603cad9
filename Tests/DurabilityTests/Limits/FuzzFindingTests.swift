import Foundation
import PhotosEngine
import Testing

/// Inputs that once ended the process.
@Suite struct FuzzFindingTests {
    @Test func aRecipeThatIsASetIsRefused() throws {
        var bytes = try EditRecipe(formatIdentifier: "a", formatVersion: "1", data: Data([1])).plist()
        #expect(EditRecipe(plist: bytes)?.data == Data([1]))
        // The root's marker follows the signature: 0xD3 is a dictionary of three, and 0xC3 a set.
        bytes[8] = 0xC3
        #expect(EditRecipe(plist: bytes) == nil)
    }

    @Test func aRecipeThatNestsWithoutEndIsRefused() {
        func recipe(depth: Int) -> EditRecipe? {
            let nest = String(repeating: "<array>", count: depth) + String(repeating: "</array>", count: depth)
            let fields = "<key>adjustmentFormatIdentifier</key><string>a</string><key>b</key>\(nest)"
            return EditRecipe(plist: Data("<plist><dict>\(fields)</dict></plist>".utf8))
        }
        #expect(recipe(depth: 90)?.formatIdentifier == "a")
        #expect(recipe(depth: 200_000) == nil)
    }
}
