import Foundation
import PhotosTestSupport
import Testing

/// The real `photokit` program, a library of its own and a folder of small camera files.
struct Shell {
    typealias Object = [String: Any]

    let files: CameraFiles

    init() throws { files = try CameraFiles() }

    func path(_ name: String) -> String { files.url(name).path }

    func attempt(_ arguments: String...) throws -> Tool.Outcome { try attempt(arguments) }

    func attempt(_ arguments: [String], environment: [String: String] = ["TZ": "UTC"]) throws -> Tool.Outcome {
        try Tool.photokit(arguments, library: files.url("library"), environment: environment)
    }

    /// Standard output, without its last line break. The command must succeed.
    @discardableResult
    func run(_ arguments: String...) throws -> String { try run(arguments) }

    @discardableResult
    func run(_ arguments: [String]) throws -> String {
        let outcome = try attempt(arguments)
        try #require(outcome.status == 0, "photokit \(arguments): \(outcome.errors)")
        return String(outcome.text.dropLast())
    }

    func objects(_ arguments: String...) throws -> [Object] { try Self.objects(in: run(arguments + ["--json"])) }

    static func objects(in text: String) throws -> [Object] {
        try text.split(separator: "\n").map {
            try #require(JSONSerialization.jsonObject(with: Data($0.utf8)) as? Object)
        }
    }

    /// The first letters of the listed assets' names.
    func initials(_ selection: String...) throws -> String {
        String(
            try Self.objects(in: run(["list", "--json"] + selection)).compactMap { ($0["filename"] as? String)?.first })
    }

    /// Imports a.jpg, b.jpg and c.jpg, taken on 3, 1 and 2 May, and returns their identifiers.
    func importThree() throws -> [String] {
        for (name, day) in [("a", 3), ("b", 1), ("c", 2)] {
            try files.jpeg("in/\(name).jpg", taken: "2024:05:0\(day) 10:00:00")
        }
        return try objects("import", path("in")).compactMap { $0["asset"] as? String }
    }
}
