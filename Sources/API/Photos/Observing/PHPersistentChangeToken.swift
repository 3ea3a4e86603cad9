import Foundation

/// A point in a library's history, which can be archived and used in a later run.
open class PHPersistentChangeToken: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
    let libraryIdentifier: String
    let sequence: Int

    init(libraryIdentifier: String, sequence: Int) {
        self.libraryIdentifier = libraryIdentifier
        self.sequence = sequence
    }

    public static var supportsSecureCoding: Bool { true }

    public required init?(coder: NSCoder) {
        guard let library = coder.decodeObject(of: NSString.self, forKey: "library") else { return nil }
        libraryIdentifier = library as String
        sequence = coder.decodeInteger(forKey: "sequence")
    }

    open func encode(with coder: NSCoder) {
        coder.encode(NSString(string: libraryIdentifier), forKey: "library")
        coder.encode(sequence, forKey: "sequence")
    }

    open func copy(with zone: NSZone? = nil) -> Any { self }

    open override var hash: Int { sequence }

    open override func isEqual(_ object: Any?) -> Bool {
        (object as? PHPersistentChangeToken).map {
            ($0.libraryIdentifier, $0.sequence) == (libraryIdentifier, sequence)
        } ?? false
    }

    open override var description: String { "<PHPersistentChangeToken: \(libraryIdentifier) \(sequence)>" }
}
