import SwiftSyntax

// Edits for code that would compile as it is, but that Linux's libraries would run differently from Apple's.
extension Rewriter {
    /// XCTest on Linux crashes on a test that belongs to the main actor and is not `async`. Each gets a plain test of
    /// the same name, which calls it. Tests run on the main thread, so that is sound.
    func wrapMainActorTests() {
        let isolatedClasses = index.classes.map(\.declaration).filter { $0.attribute("MainActor") != nil }.map(
            \.typeName)
        for member in index.members where member.name.hasPrefix("test") && member.labels == [] && !member.isStatic {
            let lineage = index.lineage(of: member.owner)
            guard let test = member.declaration.as(FunctionDeclSyntax.self), test.signature.returnClause == nil,
                test.signature.effectSpecifiers?.asyncSpecifier == nil,
                !test.hasModifier("private", "fileprivate", "nonisolated", "override"),
                !lineage.isDisjoint(with: ["XCTestCase", "PhotoLibraryTestCase"]),
                test.attribute("MainActor") != nil || member.container.attribute("MainActor") != nil
                    || !lineage.isDisjoint(with: isolatedClasses)
            else { continue }
            let mayThrow = test.signature.effectSpecifiers?.throwsClause != nil
            let attempt = mayThrow ? "try " : ""
            let wrapper = """
                nonisolated func \(member.name)() \(mayThrow ? "throws" : "") { nonisolated(unsafe) let test = self; \
                \(attempt)MainActor.assumeIsolated { \(attempt)test._\(member.name)() } };\u{20}
                """
            member.file.insert(wrapper, before: test)
            member.file.insert("_", before: test.name)
        }
    }

    /// Linux may run the main queue and the main actor on another thread, where `Thread.isMainThread` is false.
    func rewriteMainThreadTests(in file: SourceFile) {
        guard file.identifiers.contains("Thread"), !index.declaresType("Thread") else { return }
        let tests = ["Thread.isMainThread", "Thread.current.isMainThread"]
        for access in file.all(MemberAccessExprSyntax.self) where tests.contains(access.trimmedDescription) {
            file.replace(access, with: "Thread.isMainThreadOrQueue")
        }
    }

    /// OpenCombine keeps an object's `objectWillChange` in one of its `@Published` properties. An object with none gets
    /// a new publisher each time, and nobody hears what it sends. So such a class is given one of its own.
    func addChangePublishers() {
        let suppliers = index.members.filter {
            $0.name == "objectWillChange" || $0.declaration.attribute("Published") != nil
        }
        let supplied = Set(suppliers.map(\.owner))
        let lineages = index.classes.map { index.lineage(of: $0.declaration.typeName) }
        let classNames = Set(index.classes.map(\.declaration.typeName))
        for ((type, file), lineage) in zip(index.classes, lineages) where lineage.contains("ObservableObject") {
            let inheritsConformance = lineage.intersection(classNames).contains {
                $0 != type.typeName && index.lineage(of: $0).contains("ObservableObject")
            }
            let family = lineages.filter { $0.contains(type.typeName) }.joined()
            guard !inheritsConformance, supplied.isDisjoint(with: family), !index.declaresType("ObservableObject")
            else { continue }
            let access = type.hasModifier("open", "public") ? "public " : type.hasModifier("package") ? "package " : ""
            let publisher =
                "nonisolated(unsafe) \(access)let objectWillChange = OpenCombine.ObservableObjectPublisher();"
            file.insert(publisher, after: type.memberBlock.leftBrace)
            file.needsCombine = true
        }
    }
}
