import Foundation
import PhotosCore

/// The `[cd]` of a comparison.
package struct TextOptions: OptionSet, Hashable, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    package static let ignoresCase = Self(rawValue: 1)
    package static let ignoresDiacritics = Self(rawValue: 2)
    package static let loose: Self = [.ignoresCase, .ignoresDiacritics]

    /// Returns a form in which texts that these options call equal have equal bytes.
    package func fold(_ text: String) -> String {
        if text.isASCII { return contains(.ignoresCase) ? text.lowercased() : text }
        var text = contains(.ignoresCase) ? text.uppercased().lowercased() : text
        if contains(.ignoresDiacritics) {
            // Only the accents of Latin, Greek and Cyrillic. In other scripts a mark makes another letter.
            let scalars = text.decomposedStringWithCanonicalMapping.unicodeScalars
            text = String(String.UnicodeScalarView(scalars.filter { !(0x300...0x36F).contains($0.value) }))
        }
        return text.composed
    }
}

/// A comparison that only text has. SQL and in-memory evaluation share this code.
package enum TextTest: String, Hashable, Sendable, CaseIterable {
    case contains = "CONTAINS"
    case beginsWith = "BEGINSWITH"
    case endsWith = "ENDSWITH"
    case like = "LIKE"
    case matches = "MATCHES"

    /// Returns whether the text passes this test against the pattern.
    package func holds(for text: String, pattern: String, options: TextOptions) -> Bool {
        if self == .matches {
            let text = options.subtracting(.ignoresCase).fold(text)
            let whole = NSRange(location: 0, length: text.utf16.count)
            return Self.regularExpression(pattern, options)?.firstMatch(in: text, range: whole) != nil
        }
        let text = options.fold(text)
        let pattern = options.fold(pattern)
        return switch self {
        case .contains: pattern.isEmpty || strstr(text, pattern) != nil
        case .beginsWith: text.utf8.starts(with: pattern.utf8)
        case .endsWith: text.utf8.reversed().starts(with: pattern.utf8.reversed())
        case .like, .matches: Self.wildcards(Array(pattern), match: Array(text))
        }
    }

    /// Returns whether a wildcard pattern matches the whole text. `*` is any run of characters, `?` is one, and a
    /// backslash takes the next one literally.
    private static func wildcards(_ pattern: [Character], match text: [Character]) -> Bool {
        var patternIndex = 0
        var textIndex = 0
        var lastStar: (pattern: Int, text: Int)?
        while textIndex < text.count {
            let symbol = patternIndex < pattern.count ? pattern[patternIndex] : nil
            let width = symbol == "\\" && patternIndex + 1 < pattern.count ? 2 : 1
            if symbol == "*" {
                patternIndex += 1
                lastStar = (patternIndex, textIndex)
            } else if symbol != nil, symbol == "?" || pattern[patternIndex + width - 1] == text[textIndex] {
                patternIndex = patternIndex + width
                textIndex = textIndex + 1
            } else if let star = lastStar {
                lastStar = (star.pattern, star.text + 1)
                patternIndex = star.pattern
                textIndex = star.text + 1
            } else {
                return false
            }
        }
        return pattern[patternIndex...].allSatisfy { $0 == "*" }
    }

    private static let compiled = Locked<[String: NSRegularExpression]>([:])

    /// Returns a cached regular expression that matches a whole text against the pattern. Nil for a pattern that is not
    /// valid.
    static func regularExpression(_ pattern: String, _ options: TextOptions) -> NSRegularExpression? {
        let flags = options.contains(.ignoresCase) ? "(?is)" : "(?s)"
        let source = "\(flags)\\A(?:\(options.subtracting(.ignoresCase).fold(pattern)))\\z"
        return compiled.withLock { compiled in
            if let known = compiled[source] { return known }
            if compiled.count > 100 { compiled.removeAll() }
            compiled[source] = try? NSRegularExpression(pattern: source)
            return compiled[source]
        }
    }
}

extension String {
    package var isASCII: Bool { utf8.allSatisfy { $0 < 0x80 } }

    /// Unicode's composed form, in which the catalog keeps all text.
    package var composed: String { isASCII ? self : precomposedStringWithCanonicalMapping }
}
