import SwiftSyntax

// A `#keyPath` becomes its string, which has each property's name in Objective-C.
extension Rewriter {
    /// The keys of a `#keyPath`, without the type that it starts from.
    func keyPath(for expression: ExprSyntax, in file: SourceFile) -> String {
        let parts = expression.trimmedDescription.split(separator: ".").map(String.init)
        // A property may start with a capital too, as `URL` does, and the last part is always a property.
        let start = parts.dropLast().prefix { part in
            let isProperty = !index.declaresType(part) && !index.members(named: part).isEmpty
            return part == "self" || part.first?.isUppercase == true && !isProperty
        }
        var owner = start.last { $0 != "self" && $0 != "Self" } ?? expression.enclosingType?.typeName
        var keys: [String] = []
        for name in parts.dropFirst(start.count) {
            let namesakes = index.members(named: name).filter { $0.labels == nil }
            let lineage = owner.map(index.lineage) ?? []
            let declarations = namesakes.filter { lineage.contains($0.owner) }
            let isOwnerKnown = owner.map { index.declaresType($0) || $0.hasApplePrefix } ?? false
            if declarations.isEmpty, !isOwnerKnown, let renamed = namesakes.first(where: \.isRenamed) {
                let reason =
                    "this \(name) may be that of \(renamed.owner), which Objective-C calls \(renamed.selectorName). "
                    + "On Linux, write the key path as a string"
                problems.append(file.problem(at: expression, reason))
            }
            // An override, and a property that a protocol requires, take their name from there.
            let isApples = declarations.allSatisfy(\.isOverride) && (isOwnerKnown || namesakes.isEmpty)
            keys.append(declarations.first(where: \.isRenamed)?.selectorName ?? (isApples ? name.withoutIs : name))
            owner = declarations.lazy.compactMap(\.valueTypeName).first
        }
        return keys.joined(separator: ".")
    }
}

extension Member {
    /// Whether `@objc(name)` gives it a name of its own.
    fileprivate var isRenamed: Bool { declaration.attribute("objc")?.arguments != nil }

    /// The type in which a key path goes on after this property, as far as its declaration tells.
    fileprivate var valueTypeName: String? {
        let binding = declaration.as(VariableDeclSyntax.self)?.bindings.first { $0.pattern.trimmedDescription == name }
        let made = binding?.initializer?.value.as(FunctionCallExprSyntax.self)?.calledExpression
        // A key path goes through optionals, arrays and sets, so the last name counts.
        let type = binding?.typeAnnotation?.type.trimmedDescription ?? made?.trimmedDescription
        return type?.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.last.map(String.init)
    }
}

extension String {
    /// Whether it is named as Apple's classes are, such as `PHAsset`.
    fileprivate var hasApplePrefix: Bool { prefix(3).allSatisfy(\.isUppercase) }

    /// Objective-C leaves the "is" out of the names of Apple's properties.
    fileprivate var withoutIs: String {
        let rest = dropFirst(2)
        guard hasPrefix("is"), rest.first?.isUppercase == true else { return self }
        return rest.prefix(1).lowercased() + rest.dropFirst()
    }
}
