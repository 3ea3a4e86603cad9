import Testing

@Suite struct DateSelectionTests {
    @Test func anUnquotedDateDeletesNothingAndAQuotedOneItsDay() throws {
        let shell = try Shell()
        _ = try shell.importThree()
        let refused = try shell.attempt("delete", "--where", "creationDate > 2025-01-01")
        #expect(refused.status == 2 && refused.errors.contains("in quotes"))
        #expect(try shell.initials() == "abc")
        try shell.run("delete", "--where", "creationDate == '2024-05-02'")
        #expect(try shell.initials() == "ab")
    }
}
