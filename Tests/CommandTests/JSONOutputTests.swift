import Foundation
import PhotosTestSupport
import Testing

struct JSONOutputTests {
    @Test func absentValuesAreNullAndLineSeparatorsAreEscaped() throws {
        let shell = try Shell()
        let id = try shell.importThree()[0]
        let caption = "a/b\u{2028}c\u{9B}d"
        try shell.run("set", id, "--caption", caption)

        let line = try shell.run("show", id, "--json")
        #expect(line.contains(#"a/b\u2028c\u009bd"#))
        let object = try #require(Shell.objects(in: line).first)
        #expect(object["caption"] as? String == caption)
        #expect(object["title"] is NSNull && object["latitude"] is NSNull)
    }
}
