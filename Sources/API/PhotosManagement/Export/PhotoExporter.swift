import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFolderExport
import PhotosImaging

/// Copies assets out of a library into ordinary files. Importing the folder gives back the assets and their albums.
///
/// ```swift
/// let exporter = PhotoExporter(options: .init(nameTemplate: "{year}/{name}", writesSidecars: true))
/// let summary = try exporter.run(PHAsset.fetchAssets(with: nil), to: folder) { print($0.outcome, $0.path) }
/// ```
public final class PhotoExporter: Sendable {
    /// Which files of an edited asset to write.
    public enum Version: Sendable {
        /// The originals, the edit and its recipe.
        case all
        /// The files as they were imported, without any edit.
        case original
        /// What the asset shows: the edit if there is one, and else the originals.
        case current
    }

    /// What an export writes, and how it names the files.
    public struct Options: Sendable {
        /// Which files of an edited asset to write.
        public var version: Version
        /// The path of an asset's files, without the extension. It may have `{name}`, `{title}`, `{id}`, `{album}`,
        /// `{year}`, `{month}`, `{day}` and `{time}`.
        public var nameTemplate: String
        /// Writes an XMP file beside each asset.
        public var writesSidecars: Bool
        /// An `AVAssetExportSession` preset. Each video is then written once, converted.
        public var videoPreset: String?
        /// Downloads the files that are only in the remote.
        public var isNetworkAccessAllowed: Bool
        /// Leaves places out of the files, the sidecars and the manifest. A file that cannot be cleaned fails. Such an
        /// export cannot share a folder with one that has places.
        public var omitsLocations = false
        /// Writes each still once, as a JPEG that states its date. A Live Photo's movie is then left out.
        public var convertsStillsToJPEG = false
        /// The most pixels on the long side of those JPEGs. With nil they keep their size.
        public var longestJPEGSide: Int?

        /// By default, an export writes every file of each asset under its own name.
        public init(
            version: Version = .all, nameTemplate: String = "{name}", writesSidecars: Bool = false,
            videoPreset: String? = nil, isNetworkAccessAllowed: Bool = false
        ) {
            self.version = version
            self.nameTemplate = nameTemplate
            self.writesSidecars = writesSidecars
            self.videoPreset = videoPreset
            self.isNetworkAccessAllowed = isNetworkAccessAllowed
        }

        /// Throws a `PHPhotosError` that says what is wrong with the template or the preset. A run checks this too.
        public func validate() throws {
            try withPhotosError {
                _ = try NameTemplate(nameTemplate)
                if let longestJPEGSide, longestJPEGSide < 1 {
                    throw PhotoError(.notSupportedForAsset, "a JPEG cannot have a side of \(longestJPEGSide) pixels")
                }
                if let videoPreset, !AVAssetExportSession.allExportPresets().contains(videoPreset) {
                    throw PhotoError(.notSupportedForAsset, "there is no export preset '\(videoPreset)'")
                }
            }
        }
    }

    /// The library that the assets come from.
    public let library: PHPhotoLibrary
    /// The options of every run of this exporter.
    public let options: Options
    private let ticket = WorkTicket(.import)

    /// Makes an exporter. Nothing is checked or written until it runs.
    public init(library: PHPhotoLibrary = .shared(), options: Options = Options()) {
        self.library = library
        self.options = options
    }

    /// Writes the files that are new or have changed since the last export to this folder. A bad file never stops it.
    ///
    /// Both closures are called on the calling thread.
    ///
    /// - Parameters:
    ///   - assets: From this library.
    ///   - folder: It is made if need be. Files in it that no export wrote, or that the library indexes, are never
    ///     changed, moved or removed.
    ///   - progress: Gets the number of assets that are done, and their total.
    ///   - report: Called once for each file.
    /// - Throws: A `PHPhotosError` when the options are wrong, or the folder cannot be written or is full.
    @discardableResult
    public func run(
        _ assets: PHFetchResult<PHAsset>, to folder: URL, progress: (Int, Int) -> Void = { _, _ in },
        report: (ExportEntry) -> Void = { _ in }
    ) throws -> ExportSummary {
        try options.validate()
        return try library.asOwner { engine in
            guard folder.isFileURL else {
                throw PhotoError(.invalidResource, "cannot export to \(folder): it is not a file URL")
            }
            if let first = assets.firstObject, try first.library?.engine().layout.root != engine.layout.root {
                throw PhotoError(.notFound, "the assets were not fetched from this library")
            }
            let run = try ExportRun(
                engine, to: FilePath(folder), options: ExportOptions(options, library: library), ticket: ticket)
            var summary = ExportSummary()
            do {
                for index in 0..<assets.count where !ticket.isCancelled {
                    progress(index, assets.count)
                    try run.export(assets[index].record.id) { file in
                        let entry = ExportEntry(file)
                        summary.counts[entry.outcome, default: 0] += 1
                        report(entry)
                    }
                }
            } catch {
                try? run.finish()
                throw error
            }
            try run.finish()
            summary.writtenBytes = run.writtenBytes
            summary.wasCancelled = ticket.isCancelled
            return summary
        }
    }

    /// Stops the export from any thread. What is written stays, and a new exporter goes on from there.
    public func cancel() { ticket.cancel() }
}
