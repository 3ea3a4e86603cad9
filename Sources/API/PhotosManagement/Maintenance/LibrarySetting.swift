import Photos
import PhotosEngine

/// One of a library's settings, with its present value.
public struct LibrarySetting: Sendable, Hashable {
    /// The setting's name, such as `timezone`.
    public let key: String
    /// The present value, as text.
    public let value: String
    /// One line that says what the setting does.
    public let summary: String
}

extension PHPhotoLibrary {
    /// Every setting, whether or not it has been changed.
    public func librarySettings() throws -> [LibrarySetting] {
        try asOwner { engine in
            try Setting.all.map { LibrarySetting(key: $0.key, value: try engine.value(of: $0), summary: $0.summary) }
        }
    }

    /// Changes the setting that `key` names. A smaller cache budget takes effect at once. A new time zone moves no date
    /// that is already decided.
    public func setSetting(_ key: String, to value: String) throws {
        try asOwner { engine in
            guard let setting = Setting.all.first(where: { $0.key == key }) else {
                let keys = Setting.all.map(\.key).joined(separator: ", ")
                throw PHPhotosError(.changeNotSupported, "there is no setting '\(key)': the settings are \(keys)")
            }
            try engine.set(setting, to: value)
            if key == Setting.diskCache.key { try engine.renditions().trimPreviews() }
        }
    }
}
