import Foundation

extension String {
    /// Reads text whose encoding nothing states, such as an EXIF value or a file's name.
    ///
    /// Such text is UTF-8 today, and older cameras and Windows programs wrote it in Windows Latin-1.
    package init(unlabelledText bytes: some Collection<UInt8>) {
        if let text = String(validating: bytes, as: UTF8.self) {
            self = text
            return
        }
        // Five bytes mean nothing in Windows Latin-1. Text that has one is read as ISO Latin-1.
        self =
            String(data: Data(bytes), encoding: .windowsCP1252)
            ?? String(UnicodeScalarView(bytes.map { Unicode.Scalar($0) }))
    }
}
