import Photos
import PhotosCore
import PhotosEngine

extension PHPhotoLibrary {
    /// A folder on the library's disk for files that you are about to import, such as uploads.
    ///
    /// The importer takes files from no other part of the library's cache. Create the folder if it is missing, import
    /// with the option `areFilesTemporary`, and remove your files afterwards.
    public var uploadsFolderURL: URL { LibraryLayout(root: FilePath(url)).uploads.url }

    /// A folder in the library's cache for converted copies of videos. Create it if it is missing.
    ///
    /// Name each copy `<the asset's UUID>.<the first 16 digits of the movie's SHA-256>.mp4`, so that the library can
    /// tell which asset it belongs to. Like all of the cache, a copy can be deleted at any time.
    public var videoCopiesFolderURL: URL { LibraryLayout(root: FilePath(url)).videoCopies.url }
}
