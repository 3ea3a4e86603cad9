/// What an export writes. `PhotoExporter.Options` documents each option for users.
package struct ExportOptions: Sendable {
    /// Which files of an edited asset to write.
    package enum Version: Sendable {
        case all, original, current
    }

    package var version = Version.all
    package var nameTemplate = "{name}"
    package var writesSidecars = false
    /// Set when each video is to be written once, converted.
    package var videoConverter: (any VideoConverter)?
    /// Set when each still is to be written once, as a JPEG.
    package var stillConverter: (any StillConverter)?
    package var isNetworkAccessAllowed = false
    package var omitsLocations = false

    package init() {}
}
