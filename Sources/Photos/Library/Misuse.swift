import Foundation

/// Stops the program where Apple raises an Objective-C exception, which Swift could not catch either.
func raise(_ mistake: String, file: StaticString = #fileID, line: UInt = #line) -> Never {
    fatalError(mistake, file: file, line: line)
}

/// Tells the person about a fault that the API has no way to return.
func warn(_ message: String) {
    try? FileHandle.standardError.write(contentsOf: Data("OpenPhotoKit: \(message)\n".utf8))
}
