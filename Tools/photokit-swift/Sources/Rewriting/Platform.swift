import SwiftSyntax

/// The system for which code is taken to be compiled.
enum Platform: String {
    case iOS, macOS
    /// What the compiler itself would see, with no rewriting.
    case linux = "Linux"

    var manifestName: String { rawValue.lowercased() }
}

/// Answers the conditions of `#if` for one file.
struct Conditions {
    let platform: Platform
    /// For a file that was written for OpenPhotoKit, whose `#if os(Linux)` guards the very code that is wanted.
    let countsAsLinux: Bool

    /// The answer to one test in an `#if`, such as `os(iOS)`. Nil when it is the compiler's to give.
    func answer(to test: FunctionCallExprSyntax) -> Bool? {
        guard let subject = test.arguments.first?.expression.trimmedDescription else { return nil }
        switch test.calledExpression.trimmedDescription {
        case "os" where subject == "Linux" && countsAsLinux: return true
        case "os": return (subject == "OSX" ? "macOS" : subject) == platform.rawValue
        case "targetEnvironment": return false
        case "canImport": return canImport(String(subject.prefix { $0 != "." }))
        default: return nil
        }
    }

    /// Whether the condition of an `#if` holds. Nil when that depends on the build, as `DEBUG` does.
    func evaluate(_ condition: ExprSyntax) -> Bool? {
        switch condition.as(ExprSyntaxEnum.self) {
        case .booleanLiteralExpr(let literal): return literal.literal.text == "true"
        case .declReferenceExpr(let flag) where flag.baseName.text == "SWIFT_PACKAGE": return true
        case .functionCallExpr(let test): return answer(to: test)
        case .prefixOperatorExpr(let negation): return evaluate(negation.expression).map(!)
        case .tupleExpr(let group): return group.elements.first.flatMap { evaluate($0.expression) }
        case .sequenceExpr(let sequence):
            let alternatives = Array(sequence.elements).split { $0.trimmedDescription == "||" }.map { terms in
                Self.combine(terms.filter { !$0.is(BinaryOperatorExprSyntax.self) }.map(evaluate), decidedBy: false)
            }
            return Self.combine(alternatives, decidedBy: true)
        default: return nil
        }
    }

    /// Joins answers with OR, which one `true` decides, or with AND, which one `false` decides.
    private static func combine(_ answers: [Bool?], decidedBy decisive: Bool) -> Bool? {
        answers.contains(decisive) ? decisive : answers.contains(nil) ? nil : !decisive
    }

    private func canImport(_ module: String) -> Bool? {
        if AppleModules.macOnly.contains(module) { return platform == .macOS }
        if AppleModules.iOSOnly.contains(module) { return platform == .iOS }
        if AppleModules.provided.contains(module) || Substitute.named(module) != nil { return platform != .linux }
        // Code that asks for Darwin or Core ML has a way without them, which is the way that works here.
        if AppleModules.standIns[module] != nil || AppleModules.isMissing(module) { return false }
        return module == "Glibc" ? true : nil
    }
}
