import Foundation

extension FilePath {
    /// The value of an environment variable. Nil if it is unset or empty.
    package init?(variable name: String) {
        guard let value = getenv(name), value.pointee != 0 else { return nil }
        self.init(cString: value)
    }

    /// Where programs keep a person's data: `XDG_DATA_HOME`, or else `~/.local/share`.
    package static var userData: FilePath {
        let home = FilePath(variable: "HOME") ?? FilePath(NSHomeDirectory())
        return FilePath(variable: "XDG_DATA_HOME") ?? home / ".local/share"
    }
}
