import Foundation

extension URL {
    /// Makes a folder and any missing parents, for their owner alone whatever the umask.
    func createPrivateFolder() throws {
        let parent = deletingLastPathComponent()
        if !FileManager.default.fileExists(atPath: parent.path) { try parent.createPrivateFolder() }
        guard mkdir(path, 0o700) == 0 || errno == EEXIST else { throw HTTPError(errno: errno, "cannot create \(path)") }
    }

    /// Throws unless this folder's disk has room for a file twice over, since an import copies it.
    func requireRoom(forTwice length: Int, of name: String) throws {
        var disk = statvfs()
        guard statvfs(path, &disk) != 0 || 2 * UInt(max(0, length)) / max(1, disk.f_frsize) < disk.f_bavail else {
            throw HTTPError(507, "the library's disk has no room for \(name)")
        }
    }
}
