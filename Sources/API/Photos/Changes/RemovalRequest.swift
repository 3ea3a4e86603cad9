/// A deletion or its undoing, which has no request object in the API.
final class RemovalRequest: PHChangeRequest {
    private var removal: (ChangeContext) throws -> Void = { _ in }

    private var comesFirst = false

    /// Adds a request to the running change block, which calls `removal` during the commit.
    ///
    /// - Parameter first: For a restore, whose asset the rest of the block may use.
    static func add(first: Bool = false, _ removal: @escaping (ChangeContext) throws -> Void) {
        let request = RemovalRequest()
        request.removal = removal
        request.comesFirst = first
    }

    override func createObject(in context: ChangeContext) throws { if comesFirst { try removal(context) } }
    override func apply(in context: ChangeContext) throws { if !comesFirst { try removal(context) } }
}
