import SwiftSyntax

extension Rewriter {
    /// Makes each `removeObserver` of a notification centre reach the method that knows the observers of selectors.
    ///
    /// The receiver's type is not known here, so the argument goes through `observerAsObject`, which changes its type
    /// only where the method takes any object.
    func rewriteObserverRemovals() {
        let addsSelectors = files.contains { file in
            file.all(FunctionCallExprSyntax.self).contains { call in
                call.calledExpression.lastToken(viewMode: .sourceAccurate)?.text == "addObserver"
                    && call.arguments.contains { $0.label?.text == "selector" }
            }
        }
        guard addsSelectors else { return }
        // A module that has nothing of Foundation lacks the function, and has no notification centre either.
        for module in Dictionary(grouping: files, by: \.module).values
        where !AppleModules.implicitImports(for: module).isEmpty {
            for file in module {
                for name in file.all(DeclReferenceExprSyntax.self) where name.baseName.text == "removeObserver" {
                    wrapObserver(ofMethod: name, in: file)
                }
            }
        }
    }

    private func wrapObserver(ofMethod name: DeclReferenceExprSyntax, in file: SourceFile) {
        let access = name.parent?.as(MemberAccessExprSyntax.self).flatMap { $0.declName == name ? $0 : nil }
        let method = access.map(ExprSyntax.init) ?? ExprSyntax(name)
        if let call = method.parent?.as(FunctionCallExprSyntax.self), let observer = call.arguments.first {
            let labels = call.arguments.map { $0.label?.text }
            guard labels == [nil] || labels == [nil, "name", "object"], !observer.expression.is(InOutExprSyntax.self)
            else { return }
            file.insert("observerAsObject(", before: observer.expression)
            file.insert(")", after: observer.expression)
        } else if let call = method.parent?.parent?.parent?.as(FunctionCallExprSyntax.self),
            call.calledExpression.lastToken(viewMode: .sourceAccurate)?.text == "forEach"
        {
            file.insert("{ ", before: method)
            file.insert("(observerAsObject($0)) }", after: method)
        }
    }
}
