extension Catalog {
    package static let migrations = Migrations([
        { try $0.runScript(Format1.script) },
        { try Format2.migrate($0) },
    ])
}
