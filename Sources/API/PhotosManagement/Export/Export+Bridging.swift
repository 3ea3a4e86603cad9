import Photos
import PhotosFolderExport

// Translates between the public types and those of `PhotosFolderExport`, which has nothing public.

extension ExportOptions {
    init(_ options: PhotoExporter.Options, library: PHPhotoLibrary) {
        self.init()
        version = Version(options.version)
        nameTemplate = options.nameTemplate
        writesSidecars = options.writesSidecars
        videoConverter = options.videoPreset.map { PresetConverter(preset: $0) }
        if options.convertsStillsToJPEG { stillConverter = ExportedJPEGs(library: library, options: options) }
        isNetworkAccessAllowed = options.isNetworkAccessAllowed
        omitsLocations = options.omitsLocations
    }
}

extension ExportOptions.Version {
    fileprivate init(_ version: PhotoExporter.Version) {
        switch version {
        case .all: self = .all
        case .original: self = .original
        case .current: self = .current
        }
    }
}

extension ExportEntry {
    init(_ file: ExportedFile) {
        path = file.path
        outcome = Outcome(file.outcome)
        assetIdentifier = LocalIdentifier.ofAsset(file.assetUUID)
        reason = file.reason
    }
}

extension ExportEntry.Outcome {
    fileprivate init(_ outcome: ExportedFile.Outcome) {
        switch outcome {
        case .written: self = .written
        case .unchanged: self = .unchanged
        case .moved: self = .moved
        case .removed: self = .removed
        case .missing: self = .missing
        case .failed: self = .failed
        }
    }
}
