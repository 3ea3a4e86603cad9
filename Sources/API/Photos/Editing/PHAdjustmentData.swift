import Foundation
import PhotosEngine

/// An editor's own description of an edit, from which it can take the edit up again.
open class PHAdjustmentData: NSObject, @unchecked Sendable {
    private let recipe: EditRecipe

    public init(formatIdentifier: String, formatVersion: String, data: Data) {
        recipe = EditRecipe(formatIdentifier: formatIdentifier, formatVersion: formatVersion, data: data)
    }

    /// Names the editor or its format, usually in reverse DNS form.
    open var formatIdentifier: String { recipe.formatIdentifier }
    open var formatVersion: String { recipe.formatVersion }
    open var data: Data { recipe.data }
}
