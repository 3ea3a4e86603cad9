import SwiftSyntax

/// Rewrites what only Apple's compiler accepts, where the meaning can be kept, and reports the rest.
final class Rewriter {
    let files: [SourceFile]
    let index: DeclarationIndex
    var problems: [Problem] = []
    /// The user's own modules, each with the name under which it is built.
    private let modules: [String: String]

    /// Attributes that only tell Objective-C or Interface Builder about a declaration.
    private static let droppedAttributes: Set = [
        "objc", "objcMembers", "nonobjc", "IBAction", "IBOutlet", "IBInspectable", "IBDesignable", "IBSegueAction",
    ]

    init(_ files: [SourceFile], modules: [String: String] = [:]) {
        self.files = files
        self.modules = modules
        index = DeclarationIndex(files)
    }

    /// Edits every file, and returns what could not be kept.
    func rewrite() -> [Problem] {
        for file in files {
            rewriteImports(in: file)
            rewriteAttributes(in: file)
            rewriteSelectorsAndKeyPaths(in: file)
            rewriteMainThreadTests(in: file)
        }
        rewriteObserverRemovals()
        rewriteOptionalMembers()
        wrapMainActorTests()
        addChangePublishers()
        // This moves text with its edits, so it comes last.
        moveOverridesIntoClasses()
        return problems
    }

    private func rewriteImports(in file: SourceFile) {
        for statement in file.all(ImportDeclSyntax.self) {
            guard let first = statement.path.first?.name else { continue }
            let module = first.text
            if let own = modules[module] {
                if own != module { file.replace(first, with: own) }
            } else if module == "CoreFoundation" {
                // Linux has this module, but its types do not bridge to Swift's.
                file.replace(statement.path, with: "Foundation")
            } else if let other = Substitute.named(module)?.products[0] ?? AppleModules.standIns[module] {
                let isWholeModule = statement.importKindSpecifier == nil
                file.replace(isWholeModule ? Syntax(statement.path) : Syntax(first), with: other)
            } else if AppleModules.isMissing(module), !AppleModules.forViews.contains(module) {
                guard file.undecidedConditions(around: statement).isEmpty else { continue }
                let message = "Apple's \(module) does not exist on Linux. To leave the file out, give --exclude"
                problems.append(file.problem(at: first, "\(message) \(file.url.lastPathComponent)"))
            } else if AppleModules.provided.contains(module) || module == "Foundation",
                statement.importKindSpecifier == nil, statement.path.count > 1
            {
                // An import of a submodule brings in the whole module anyway.
                file.replace(statement.path, with: module)
            }
        }
        for substitute in Substitute.all where file.identifiers.contains(substitute.appleName) {
            guard modules[substitute.appleName] == nil, !file.declaredNames.contains(substitute.appleName) else {
                continue
            }
            let qualifiers =
                file.all(MemberTypeSyntax.self).map { Syntax($0.baseType) }
                + file.all(MemberAccessExprSyntax.self).compactMap { $0.base.map(Syntax.init) }
            for qualifier in qualifiers where qualifier.firstToken(viewMode: .all)?.text == substitute.appleName {
                if qualifier.trimmedDescription == substitute.appleName {
                    file.replace(qualifier, with: substitute.products[0])
                }
            }
        }
    }

    private func rewriteAttributes(in file: SourceFile) {
        for attribute in file.all(AttributeSyntax.self) {
            if Self.droppedAttributes.contains(attribute.name) {
                file.replace(attribute, with: "")
            } else if attribute.name == "NSManaged" {
                problems.append(file.problem(at: attribute, "@NSManaged needs Core Data, which Linux does not have"))
            }
        }
        // Only classes can conform to an Objective-C protocol, and `weak var delegate` relies on that.
        for type in file.all(ProtocolDeclSyntax.self) where type.attribute("objc") != nil {
            let isClassBound = type.inheritanceClause?.inheritedTypes.contains {
                ["AnyObject", "class"].contains($0.type.trimmedDescription)
            }
            if isClassBound != true { addParent("AnyObject", to: type, named: type.name, in: file) }
        }
    }

    /// Adds a protocol to the list that a type inherits from. `name` is the last of its text before such a list.
    func addParent(
        _ parent: String, to type: some DeclGroupSyntax, named name: some SyntaxProtocol, in file: SourceFile
    ) {
        if let clause = type.inheritanceClause {
            file.insert(", \(parent)", after: clause)
        } else {
            file.insert(": \(parent)", after: name)
        }
    }
}
