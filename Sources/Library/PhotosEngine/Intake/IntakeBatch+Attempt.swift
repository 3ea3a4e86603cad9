import PhotosCatalog
import PhotosCore

extension IntakeBatch {
    /// Runs the steps for one file or shot. If they fail, they leave no trace and the batch goes on.
    ///
    /// - Throws: Only what would fail every other file too, such as a full disk or a damaged catalog.
    package func attempt<Value>(_ body: () throws -> Value) throws -> Result<Value, any Error> {
        let result = try transaction.withSavepoint { try placement.forgettingUsesOnFailure(body) }
        if case .failure(let error) = result,
            [.notEnoughSpace, .libraryUnavailable, .cancelled].contains(PhotoError(error).code)
        {
            throw error
        }
        return result
    }
}
