import Foundation

/// A list of objects, as change requests take them. Foundation on Linux lacks this protocol.
public protocol NSFastEnumeration {
    /// The objects, in order.
    var fastEnumerationObjects: [Any] { get }
}

extension NSFastEnumeration where Self: Sequence {
    /// The elements of the sequence, in order.
    public var fastEnumerationObjects: [Any] { map { $0 } }
}

extension Array: NSFastEnumeration {}
extension Set: NSFastEnumeration {}
extension NSArray: NSFastEnumeration {}
extension NSSet: NSFastEnumeration {}
extension NSOrderedSet: NSFastEnumeration {}

/// Steps through an ``NSFastEnumeration``.
public struct NSFastEnumerationIterator: IteratorProtocol {
    private var objects: IndexingIterator<[Any]>

    /// Starts before the list's first object.
    public init(_ enumerable: any NSFastEnumeration) { objects = enumerable.fastEnumerationObjects.makeIterator() }

    /// The next object, or nil after the last.
    public mutating func next() -> Any? { objects.next() }
}
