import Foundation
import PhotosEngine

/// A request to change the library. Making or using one outside a change block stops the program.
open class PHChangeRequest: NSObject {
    let library: PHPhotoLibrary
    private weak var batch: ChangeBatch?
    /// Set by an initializer that fails, since the request has already joined its block.
    var isAbandoned = false

    /// Joins the change block that is running. Use a subclass's own initializers and class methods.
    public required override init() {
        guard let batch = ChangeBatch.current else { raise(Self.outsideBlock) }
        (library, self.batch) = (batch.library, batch)
        super.init()
        batch.add(self)
    }

    private static let outsideBlock = "A change request can only be made and used inside a performChanges block"

    func checkBlock() {
        guard let batch, batch === ChangeBatch.current else { raise(Self.outsideBlock) }
    }

    // The steps of a commit, in order.

    /// Whether add-only access is enough.
    var onlyAddsAsset: Bool { false }
    var hasFiles: Bool { false }
    func stageFiles(with intake: Intake) throws -> [StagedFile] { [] }
    func createObject(in context: ChangeContext) throws {}
    func apply(in context: ChangeContext) throws {}
    /// Only for a request with files.
    func didCommit() {}
    /// Runs last, whether or not the block succeeded.
    func cleanUp() {}
}

/// A deletion or its undoing, which has no request object in the API.
final class RemovalRequest: PHChangeRequest {
    private var removal: (ChangeContext) throws -> Void = { _ in }

    private var comesFirst = false

    /// - Parameter first: For a restore, whose asset the rest of the block may use.
    static func add(first: Bool = false, _ removal: @escaping (ChangeContext) throws -> Void) {
        let request = RemovalRequest()
        (request.removal, request.comesFirst) = (removal, first)
    }

    override func createObject(in context: ChangeContext) throws { if comesFirst { try removal(context) } }
    override func apply(in context: ChangeContext) throws { if !comesFirst { try removal(context) } }
}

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

extension [String] {
    var withoutRepeats: [String] {
        var seen: Set<String> = []
        return filter { seen.insert($0).inserted }
    }
}
