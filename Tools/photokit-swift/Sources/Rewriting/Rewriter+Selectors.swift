import SwiftSyntax

// Linux cannot look a method up by name. So `#selector(tick(_:))` becomes `Selector("tick:", method: Clock.tick(_:))`,
// which carries the method itself.
extension Rewriter {
    func rewriteSelectorsAndKeyPaths(in file: SourceFile) {
        for expansion in file.all(MacroExpansionExprSyntax.self) {
            guard let argument = expansion.arguments.first else { continue }
            switch expansion.macroName.text {
            case "selector": file.replace(expansion, with: selector(for: argument, in: file))
            case "keyPath": file.replace(expansion, with: keyPath(for: argument.expression, in: file).literal)
            default: break
            }
        }
        refuseSelectorsByName(in: file)
    }

    private func selector(for argument: LabeledExprSyntax, in file: SourceFile) -> String {
        let cast = argument.expression.as(SequenceExprSyntax.self)
        let expression = cast?.elements.first ?? argument.expression
        let access = expression.as(MemberAccessExprSyntax.self)
        guard cast == nil, argument.label == nil,
            let reference = access?.declName ?? expression.as(DeclReferenceExprSyntax.self),
            let type = receiverType(access?.base, around: argument)
        else {
            let reason = "only a #selector that names a method, with no cast, getter or setter, can be kept on Linux"
            problems.append(file.problem(at: argument, reason))
            return ""
        }
        let labels = reference.argumentNames?.arguments.map(\.name.text)
        let lineage = index.lineage(of: String(type.split(separator: ".").last ?? ""))
        let candidates = index.members(named: reference.baseName.text).filter {
            $0.labels != nil && (labels == nil || $0.labels == labels)
        }
        let method = candidates.first { lineage.contains($0.owner) } ?? candidates.first(where: \.isObjectiveC)
        let name = method?.selectorName ?? reference.baseName.text + (labels ?? []).map { _ in ":" }.joined()

        let owner = method.flatMap { $0.declaration.hasModifier("optional") ? $0.optionalProtocolName : nil } ?? type
        let unapplied = "\(owner).\(reference.trimmedDescription)"
        let function = method?.isStatic == true ? "{ (_: Any) in \(unapplied) }" : unapplied
        return "Selector(\(name.literal), method: \(function))"
    }

    /// The type whose method a selector names, as Swift source.
    private func receiverType(_ base: ExprSyntax?, around node: some SyntaxProtocol) -> String? {
        guard let base = base?.trimmedDescription, base != "self", base != "Self" else {
            let type = node.enclosingType
            return type?.as(ExtensionDeclSyntax.self)?.extendedType.trimmedDescription ?? type?.typeName
        }
        let isType = base.split(separator: ".").last?.first?.isUppercase == true
        return isType ? base : "Swift.type(of: \(base))"
    }

    /// A selector that is made from a string finds no method here, which must not go unnoticed.
    private func refuseSelectorsByName(in file: SourceFile) {
        guard !file.identifiers.isDisjoint(with: ["Selector", "NSSelectorFromString"]) else { return }
        for call in file.all(FunctionCallExprSyntax.self)
        where ["Selector", "NSSelectorFromString"].contains(call.calledExpression.trimmedDescription) {
            let argument = call.arguments.trimmedDescription
            // A name that is not written in the call may be any text of the package.
            let isLiteral = argument.drop { $0 == "(" }.first == "\""
            let names = isLiteral ? [argument.filter { !"\"()".contains($0) }] : stringLiterals()
            let method = index.members.first {
                $0.isObjectiveC && (isLiteral || $0.labels != nil) && names.contains($0.selectorName)
            }
            guard let method else { continue }
            let advice = "Write #selector(\(method.owner).\(method.name))"
            problems.append(file.problem(at: call, "Linux cannot find a method by its name in a string. \(advice)"))
        }
    }

    private func stringLiterals() -> Set<String> {
        Set(files.flatMap { $0.all(StringLiteralExprSyntax.self).map(\.segments.trimmedDescription) })
    }
}
