import SwiftSyntax

// Each optional member of a protocol moves to a protocol of its own, to which just the types that implement it conform.
// A call `delegate.didPick?(x)` becomes `delegate._if_Delegate_didPick?.didPick(x)`, where the property is a cast to
// that protocol. So the call gives nil when the method is not implemented, as it does in Objective-C.
extension Rewriter {
    func rewriteOptionalMembers() {
        let optionals = index.members.filter { $0.declaration.hasModifier("optional") }
        var conformances: [SyntaxIdentifier: (member: Member, protocols: [String])] = [:]
        for optional in optionals {
            moveToOwnProtocol(optional)
            for member in implementations(of: optional) {
                conformances[member.container.id, default: (member, [])].protocols.append(optional.optionalProtocolName)
            }
        }
        for (member, protocols) in conformances.values.sorted(by: { $0.protocols[0] < $1.protocols[0] }) {
            let list = protocols.joined(separator: ", ")
            if let type = member.container.as(ClassDeclSyntax.self) {
                let name = type.genericParameterClause.map(Syntax.init) ?? Syntax(type.name)
                addParent(list, to: type, named: name, in: member.file)
            } else if let type = member.container.as(ExtensionDeclSyntax.self)?.extendedType {
                // An extension with an access level cannot declare a conformance.
                member.file.additions.append("extension \(type.trimmedDescription): \(list) {}")
                member.file.additions.sort()
            }
        }
        guard !optionals.isEmpty else { return }
        for file in files { rewriteCalls(to: optionals, in: file) }
    }

    private func moveToOwnProtocol(_ member: Member) {
        let file = member.file
        for modifier in member.declaration.modifierList where modifier.name.text == "optional" {
            file.replace(modifier, with: "")
        }
        let requirement = file.editedText(of: member.declaration)
        file.erase(member.declaration)

        let access = member.container.accessLevel == "private " ? "fileprivate " : member.container.accessLevel
        let isolation = member.container.attribute("MainActor") == nil ? "" : "@MainActor "
        let own = member.optionalProtocolName
        let cast = member.isStatic ? "(any \(own).Type)" : "(any \(own))"
        var accessor = "var _if\(own): \(cast)? { self as? \(cast) }"
        if let type = member.declaration.as(VariableDeclSyntax.self)?.bindings.first?.typeAnnotation?.type {
            accessor = "var \(member.name): (\(type.trimmedDescription))? { (self as? \(cast))?.\(member.name) }"
        }
        file.additions.append(
            """
            \(isolation)\(access)protocol \(own): AnyObject {
            \(file.locationDirective(for: member.declaration))
            \(requirement)
            }
            extension \(member.owner) { \(access)\(member.isStatic ? "static " : "")\(accessor) }
            """)
    }

    /// The members that implement an optional one: in a class that conforms to its protocol, or in a superclass of one.
    private func implementations(of optional: Member) -> [Member] {
        let lineages = index.classes.map { index.lineage(of: $0.declaration.typeName) }
        let related = Set(lineages.filter { $0.contains(optional.owner) }.joined())
        let classNames = Set(index.classes.map(\.declaration.typeName))
        return index.members(named: optional.name).filter { member in
            member.hasSignature(of: optional) && !member.isOverride && classNames.contains(member.owner)
                && related.contains(member.owner)
        }
    }

    private func rewriteCalls(to optionals: [Member], in file: SourceFile) {
        for call in file.all(FunctionCallExprSyntax.self) {
            let chaining = call.calledExpression.as(OptionalChainingExprSyntax.self)
            let forcing = call.calledExpression.as(ForceUnwrapExprSyntax.self)
            guard let mark = chaining?.questionMark ?? forcing?.exclamationMark,
                let access = (chaining?.expression ?? forcing?.expression)?.as(MemberAccessExprSyntax.self)
            else { continue }
            let name = access.declName.baseName.text
            let labels = call.arguments.map { $0.label?.text ?? "_" }
            let closureCount = (call.trailingClosure == nil ? 0 : 1) + call.additionalTrailingClosures.count
            let matches = optionals.filter { $0.name == name && $0.labels?.dropLast(closureCount) == labels[...] }
            guard let method = matches.first else { continue }
            // Without types, a call with no labels cannot be told from that of a closure in a property.
            let mayBeClosure =
                labels.allSatisfy { $0 == "_" } && index.members(named: name).contains { $0.labels == nil }
            guard matches.count == 1, !mayBeClosure else {
                let reason = "this may call the optional method of \(method.owner), or another \(name)"
                problems.append(file.problem(at: access.declName, "\(reason). On Linux they need different names"))
                continue
            }
            file.insert("_if\(method.optionalProtocolName)\(mark.text).", before: access.declName)
            file.remove(mark)
        }
    }
}

extension Member {
    /// The name of the protocol that holds this optional member alone.
    var optionalProtocolName: String { (["", owner, name] + (labels ?? [])).joined(separator: "_") }
}
