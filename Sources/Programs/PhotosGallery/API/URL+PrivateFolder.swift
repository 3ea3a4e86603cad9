import Foundation

extension URL {
    /// Makes a folder and any missing parents, for their owner alone whatever the umask.
    func createPrivateFolder() throws {
        let parent = deletingLastPathComponent()
        if !FileManager.default.fileExists(atPath: parent.path) { try parent.createPrivateFolder() }
        guard mkdir(path, 0o700) == 0 || errno == EEXIST else { throw HTTPError(errno: errno, "cannot create \(path)") }
    }
}
