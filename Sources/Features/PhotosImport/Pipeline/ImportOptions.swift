/// How an import treats its files. `PhotoImporter.Options` documents each option for users.
package struct ImportOptions: Sendable {
    package var isDryRun = false
    package var isInPlace = false
    package var makesAlbumsFromFolders = false
    package var isSynced = false
    package var areFilesTemporary = false
    package var includesPurgedFiles = false

    package init() {}
}
