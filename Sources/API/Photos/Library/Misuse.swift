/// Stops the program where Apple raises an Objective-C exception, which Swift could not catch either.
func raise(_ mistake: String, file: StaticString = #fileID, line: UInt = #line) -> Never {
    fatalError(mistake, file: file, line: line)
}
