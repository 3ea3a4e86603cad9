import Foundation
import PhotosCore

/// One profile of the files `~/.aws/config` and `~/.aws/credentials`.
struct AWSProfile {
    let name: String
    /// Whether either file has the profile.
    let exists: Bool
    /// By name in lower case. A value that is nested under `s3 =` has the name `s3.<its own>`.
    private let values: [String: String]

    init(name: String, environment: [String: String]) throws(StoreError) {
        /// Reads the file that a variable names, or else the one in `~/.aws`.
        func sections(_ variable: String, _ file: String) throws(StoreError) -> [String: [String: String]] {
            let home = environment["HOME"]
            var path = environment[variable].flatMap { $0.isEmpty ? nil : $0 } ?? "~/.aws/\(file)"
            if path.hasPrefix("~/") {
                guard let home else { return [:] }
                path = home + path.dropFirst()
            }
            return try Self.sections(inFileAt: FilePath(path))
        }
        let config = try sections("AWS_CONFIG_FILE", "config")
        let settings = config["profile \(name)"] ?? (name == "default" ? config[name] : nil)
        let keys = try sections("AWS_SHARED_CREDENTIALS_FILE", "credentials")[name]
        let services = settings?["services"].flatMap { config["services \($0)"] }
        self.name = name
        exists = settings != nil || keys != nil
        values = [settings, services, keys].reduce(into: [:]) { $0.merge($1 ?? [:]) { $1 } }
    }

    /// Returns the first of these values that is set.
    subscript(names: String...) -> String? { names.lazy.compactMap { values[$0] }.first { !$0.isEmpty } }

    /// Parses a file of INI sections. A file that does not exist has none.
    private static func sections(inFileAt path: FilePath) throws(StoreError) -> [String: [String: String]] {
        let text: String
        do { text = String(decoding: try FileSystem().open(path).readAll(), as: UTF8.self) } catch {
            // A service often runs as a user who may not read the home folder that it has inherited.
            if let error = error as? FileError, error.isNotFound || error.isRefusal { return [:] }
            throw StoreError(.refused, "\(error)")
        }
        var sections: [String: [String: String]] = [:]
        var section = ""
        var parent: String?
        for rawLine in text.trimmingPrefix("\u{FEFF}").split(whereSeparator: \.isNewline) {
            let line = withoutComment(rawLine)
            if line.hasPrefix("["), let end = line.firstIndex(of: "]") {
                section = line[..<end].dropFirst().split(whereSeparator: \.isWhitespace).joined(separator: " ")
                sections[section] = sections[section] ?? [:]
                parent = nil
            } else if let equals = line.firstIndex(of: "=") {
                let name = line[..<equals].trimmingCharacters(in: .whitespaces).lowercased()
                let value = line[equals...].dropFirst().trimmingCharacters(in: .whitespaces)
                if rawLine.first?.isWhitespace != true { parent = nil }
                sections[section]?[parent.map { "\($0).\(name)" } ?? name] = value
                if value.isEmpty, parent == nil { parent = name }
            }
        }
        return sections
    }

    /// Trims a line. A comment starts with `#` or `;`, at the line's start or after a space.
    private static func withoutComment(_ line: Substring) -> String {
        let words = line.split(whereSeparator: \.isWhitespace)
        return words.prefix { !$0.hasPrefix("#") && !$0.hasPrefix(";") }.joined(separator: " ")
    }
}
