import Photos
import PhotosCore
import PhotosModels

/// A model that finds one kind of thing in pictures. Models are installed only on request, and run on this machine.
///
/// ```swift
/// for model in AnalysisModel.allCases where !model.isInstalled {
///     try model.download { bytes in print(bytes, "of", model.downloadBytes) }
/// }
/// ```
public enum AnalysisModel: String, CaseIterable, Sendable {
    /// What a picture shows, for a search in any language and for "more like this".
    case content
    /// Faces, and which of them are one person's.
    case faces
    /// The text in pictures.
    case text

    init(_ kind: ModelKind) {
        self =
            switch kind {
            case .content: .content
            case .faces: .faces
            case .text: .text
            }
    }

    var kind: ModelKind {
        switch self {
        case .content: .content
        case .faces: .faces
        case .text: .text
        }
    }

    /// Where models are kept: `PHOTOKIT_MODELS`, or else `photokit/models` in `XDG_DATA_HOME` or `~/.local/share`.
    public static var folderURL: URL { ModelFolder.standard.root.url }

    /// The networks, with their makers and licences.
    public var credit: String { kind.credit }
    /// Marks the results of this model. Those of another version are made again.
    public var version: String { kind.version }
    /// The size of its files as their makers publish them.
    public var downloadBytes: Int { kind.sources.map(\.byteCount).reduce(0, +) }
    /// About how much room it takes once it is installed.
    public var installedBytes: Int { kind.installedBytes }
    /// The names of the files that ``install(from:)`` needs.
    public var fileNames: [String] { kind.sources.map(\.name) }
    /// The hosts that ``download(progress:)`` asks.
    public var hosts: [String] { kind.sources.compactMap { URL(string: $0.address)?.host }.withoutRepeats }
    /// Whether it is in ``folderURL``. Its files are checked when they are used, and by ``verify()``.
    public var isInstalled: Bool { ModelFolder.standard.isInstalled(kind) }

    /// Throws unless the model is installed and all its files are sound.
    public func verify() throws { try withPhotosError { try ModelFolder.standard.verify(kind) } }

    /// Installs the model from a folder that has its ``fileNames``. Each is checked by its hash.
    public func install(from folder: URL) throws {
        try withPhotosError { try ModelInstaller(.standard).install(kind, from: FilePath(folder)) }
    }

    /// Downloads the model from its makers, checks it by its hashes, and installs it. The call blocks.
    ///
    /// - Parameter progress: Gets how many of ``downloadBytes`` have come. If it throws, the download stops, and the
    ///   next one goes on from there.
    public func download(progress: (Int) throws -> Void = { _ in }) throws {
        try withPhotosError { try ModelInstaller(.standard).download(kind, progress: progress) }
    }
}
