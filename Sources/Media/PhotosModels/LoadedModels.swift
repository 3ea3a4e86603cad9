import Foundation
import PhotosCore

/// The models that this process keeps ready. Loading one takes about half a second, and keeping it some 200 MB.
package enum LoadedModels {
    package static let pictures = LoadedModel(PictureModel.init)
    package static let descriptions = LoadedModel(DescriptionModel.init)
    package static let faces = LoadedModel(FaceModel.init)
    package static let text = LoadedModel(TextModel.init)
}

/// Loads a model on first use, lends it to one thread at a time, and drops it when it has been idle for a while.
package final class LoadedModel<Model>: Sendable {
    private struct Loaded {
        let model: Model
        let folder: ModelFolder
        var usedAt = DispatchTime.now()
    }

    private static var idleSeconds: Double { 120 }

    private let load: @Sendable (ModelFolder) throws -> Model
    private let loaded = Locked<Loaded?>(nil)

    fileprivate init(_ load: @escaping @Sendable (ModelFolder) throws -> Model) { self.load = load }

    package func use<Result>(in folder: ModelFolder = .standard, _ body: (Model) throws -> Result) throws -> Result {
        try loaded.withLock { loaded in
            let model = try loaded.flatMap { $0.folder == folder ? $0.model : nil } ?? load(folder)
            if loaded == nil { dropWhenIdle() }
            defer { loaded = Loaded(model: model, folder: folder) }
            return try body(model)
        }
    }

    /// Ends the model's worker now.
    package func drop() { loaded.withLock { $0 = nil } }

    private func dropWhenIdle() {
        DispatchQueue.global().asyncAfter(deadline: .now() + Self.idleSeconds / 2) { [self] in
            loaded.withLock { loaded in
                guard let usedAt = loaded?.usedAt else { return }
                if usedAt + Self.idleSeconds < .now() { loaded = nil } else { dropWhenIdle() }
            }
        }
    }
}
