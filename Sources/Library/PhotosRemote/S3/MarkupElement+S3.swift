import Foundation
import PhotosFormats

// S3 answers in XML whose elements hold either text or other elements.
extension MarkupElement {
    init(answer: Data) { self = XMLScanner.document(Array(answer)) }

    /// Whether such an element is there to its end, which shows that the answer was not cut short.
    func hasWhole(_ name: String) -> Bool { descendants(name).first?.isClosed == true }

    /// The text of the first such element.
    subscript(name: String) -> String? { descendants(name).first(where: \.isClosed)?.text }
}

extension String {
    var escapedForXML: String {
        [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&apos;")].reduce(self) {
            $0.replacingOccurrences(of: $1.0, with: $1.1)
        }
    }
}
