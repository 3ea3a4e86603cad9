extension Sequence {
    /// Returns the first element with each key, in order.
    package func withoutRepeats<Key: Hashable>(of key: (Element) -> Key) -> [Element] {
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }
}

extension Sequence where Element: Hashable {
    package var withoutRepeats: [Element] { withoutRepeats { $0 } }
}
