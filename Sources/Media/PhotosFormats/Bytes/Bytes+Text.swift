import Foundation
import PhotosCore

extension String {
    /// Text of unstated encoding, up to its first NUL.
    init(metadata bytes: some Collection<UInt8>) { self.init(unlabelledText: bytes.prefix { $0 != 0 }) }

    /// UTF-16 up to its first NUL. A byte order mark overrides `order`.
    init(utf16 bytes: some Collection<UInt8>, order: ByteOrder) {
        var reader = ByteReader(Array(bytes), order: order)
        if reader.bytes.has("\u{FE}\u{FF}") { reader.order = .big }
        if reader.bytes.has("\u{FF}\u{FE}") { reader.order = .little }
        var units: [UInt16] = []
        while let unit = try? reader.u16(), unit != 0 { units.append(UInt16(unit)) }
        self.init(decoding: units.drop { $0 == 0xFEFF }, as: UTF16.self)
    }

    /// Without surrounding space, and nil when nothing is left.
    var trimmed: String? {
        let text = trimmingCharacters(in: .whitespacesAndNewlines)
        return text.isEmpty ? nil : text
    }
}

extension [UInt8] {
    /// XML or JSON in UTF-8 if it was in UTF-16, and otherwise as it was.
    package var narrowed: [UInt8] {
        let isWide = has("\u{FF}\u{FE}") || has("\u{FE}\u{FF}") || prefix(2).contains(0)
        return isWide ? Array(String(utf16: self, order: has("\0") ? .big : .little).utf8) : self
    }

    /// An XML property list from its root element on, in UTF-8, however it was saved. Nil for anything else.
    package var plainPropertyList: [UInt8]? {
        let text = narrowed
        return text.offset(of: Array("<plist".utf8)).map { Array(String(metadata: text[$0...]).utf8) }
    }
}
