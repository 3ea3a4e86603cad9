import Foundation

/// Keeps a library's token in a file that only its owner can read, so that a bookmark survives a restart.
///
/// It is not in the catalog, so it enters no backup, sync or export.
final class TokenFile: @unchecked Sendable {
    private let file: PrivateFile
    private var path: String { file.path }
    private let lock = NSLock()
    /// The token as it was last read, and what tells that version of the file from a later one.
    private var known: (token: Token, version: [Int])?
    /// Serves until the gallery stops, where the file cannot be read or written.
    private let temporary = Token()

    init(in library: URL) { file = PrivateFile(path: library.appending(path: "gallery-token").path) }

    /// The token in force. It is read again when the file changes, so a running gallery refuses a token as soon as it
    /// is replaced.
    var current: Token { stored ?? temporary }

    /// Stores a token unless there is one.
    func create() throws {
        // A copy of the library may have been made with wider permissions.
        chmod(path, 0o600)
        guard stored == nil else { return }
        // Of two galleries that start together, the second keeps the first one's token.
        try write(replacing: FileManager.default.fileExists(atPath: path) && stored == nil)
    }

    func replace() throws { try write(replacing: true) }

    private var stored: Token? {
        guard let version = file.version else { return nil }
        return lock.withLock {
            if known?.version != version {
                let text = try? String(contentsOfFile: path, encoding: .utf8)
                known = text.flatMap { Token($0.trimmingCharacters(in: .newlines)) }.map { ($0, version) }
            }
            return known?.token
        }
    }

    /// Stores a new random token.
    private func write(replacing: Bool) throws { try file.write(Data("\(Token().text)\n".utf8), replacing: replacing) }
}
