// When a sync merges two assets, the identifier of the one that was dropped goes on naming the merged asset.
extension Filter {
    /// The same filter, in which tests of an asset's identifier also know its former ones.
    package func resolvingFormerIdentifiers(in reader: CatalogReader) throws -> Filter {
        switch self {
        case .constant: self
        case .all(let parts): .all(try parts.map { try $0.resolvingFormerIdentifiers(in: reader) })
        case .any(let parts): .any(try parts.map { try $0.resolvingFormerIdentifiers(in: reader) })
        case .not(let inner): .not(try inner.resolvingFormerIdentifiers(in: reader))
        case .comparison(let comparison): try comparison.resolvingFormerIdentifiers(in: reader)
        }
    }
}

extension Comparison {
    /// Returns this comparison as a filter that also knows the assets into which the named ones were merged.
    fileprivate func resolvingFormerIdentifiers(in reader: CatalogReader) throws -> Filter {
        let present = try presentUUIDs(in: reader)
        guard !present.isEmpty else { return .comparison(self) }
        var merged = self
        merged.relation = .within
        merged.right = .value(.list(present.map { .text($0 + FilterKey.assetIdentifierSuffix) }))
        return relation == .notEqual
            ? .all([.comparison(self), .not(.comparison(merged))]) : .any([.comparison(self), .comparison(merged)])
    }

    /// The present UUIDs of the merged assets whose former identifiers this comparison names.
    private func presentUUIDs(in reader: CatalogReader) throws -> [String] {
        guard case .key("localIdentifier", _) = left, options.isEmpty, let value = right.constant else { return [] }
        if relation == .text(.beginsWith), case .text(let prefix) = value, !prefix.contains("/") {
            // "~" sorts after every character of a UUID.
            return try reader.connection.all(
                "SELECT present FROM alias WHERE former >= \(prefix) AND former < \(prefix + "~")"
            ) { $0.text() }
        }
        guard [.equal, .notEqual, .within, .text(.beginsWith)].contains(relation) else { return [] }
        return try reader.connection.all("SELECT present FROM alias WHERE former IN \(list: value.assetUUIDs)") {
            $0.text()
        }
    }
}

extension FilterValue {
    /// The UUIDs of the assets' local identifiers among a value or a list.
    var assetUUIDs: [String] {
        let identifiers = if case .list(let members) = self { members } else { [self] }
        let suffix = FilterKey.assetIdentifierSuffix
        return identifiers.compactMap { identifier in
            guard case .text(let text) = identifier, text.hasSuffix(suffix) else { return nil }
            return String(text.dropLast(suffix.count))
        }
    }
}
