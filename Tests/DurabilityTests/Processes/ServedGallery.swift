import Foundation
import PhotosTestSupport
import Testing

/// `photokit serve` on a free port of the loopback address.
struct ServedGallery {
    let process: Background<Tool.Outcome>
    private let id: pid_t
    private let link: String

    init(_ world: World) throws {
        let notes = world.scratch.url("gallery.txt")
        let process = Background {
            let script = #"exec >"$1" && echo $$ && exec "$0" serve --port 0"#
            return try Tool.attempt(
                "sh", ["-c", script, World.program("photokit"), notes.path], environment: world.environment)
        }
        func lines() -> [String] {
            ((try? String(contentsOf: notes, encoding: .utf8)) ?? "").components(separatedBy: "\n")
        }
        try #require(eventually { process.isDone || lines().count > 2 } && !process.isDone)
        self.process = process
        id = try #require(pid_t(lines()[0]))
        link = lines()[1]
    }

    func interrupt() { if !process.isDone { kill(id, SIGINT) } }

    /// Asks for what the page shows first, and returns the number of assets.
    @discardableResult
    func browse() throws -> Int {
        let page = try #require(JSONSerialization.jsonObject(with: get("assets?limit=5")) as? [String: Any])
        for path in ["days", "albums"] { _ = try get(path) }
        for case let asset as [String: Any] in page["assets"] as? [Any] ?? [] {
            // It may have been purged since.
            _ = try get("assets/\(asset["id"] ?? "")/thumbnail", accepting: ["200", "404"])
        }
        return try #require(page["total"] as? Int)
    }

    private func get(_ path: String, accepting statuses: [String] = ["200"]) throws -> Data {
        let parts = link.components(separatedBy: "?token=")
        let options = ["--silent", "--write-out", "%{stderr}%{http_code}", "--oauth2-bearer", parts[1]]
        let answer = try Tool.run("curl", options + ["\(parts[0])api/\(path)"])
        try #require(statuses.contains(answer.errors), "\(path): \(answer.errors) \(answer.text)")
        return answer.output
    }
}
