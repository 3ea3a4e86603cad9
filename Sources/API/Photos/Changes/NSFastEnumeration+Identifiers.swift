extension NSFastEnumeration {
    /// The identifiers of these objects or placeholders, in order. `check` sees each real object.
    func identifiers<Object: PHObject>(of type: Object.Type, check: (Object) -> Void = { _ in }) -> [String] {
        fastEnumerationObjects.map { element in
            if let placeholder = element as? PHObjectPlaceholder { return placeholder.localIdentifier }
            guard let object = element as? Object else { raise("Expected a \(type), but got \(element)") }
            check(object)
            return object.localIdentifier
        }
    }
}
