import Foundation
import PhotosCatalog
import PhotosCore

/// An edit whose files are ready for a commit.
///
/// ```swift
/// let edit = try StagedEdit(render: render, recipe: recipe, intake: intake)
/// try intake.commit(edit.files) { try $0.apply(edit, to: asset) }
/// ```
package struct StagedEdit: Sendable {
    let render: IncomingMedia
    let pairedVideo: IncomingMedia?
    let recipe: EditRecipe
    let recipeFile: StagedFile
    let base: EditBase?

    /// - Parameter base: What the render was made from. Nil means the original.
    package init(
        render: IncomingMedia, pairedVideo: IncomingMedia? = nil, recipe: EditRecipe, base: EditBase? = nil,
        intake: Intake
    ) throws {
        var dated = recipe
        dated.date = recipe.date ?? intake.library.now()
        self.render = render
        self.pairedVideo = pairedVideo
        self.recipe = dated
        self.base = base
        recipeFile = try intake.stage(dated.plist(), name: EditRecipe.filename)
    }

    package var files: [StagedFile] { [render.file, recipeFile] + [pairedVideo?.file].compactMap(\.self) }
}
