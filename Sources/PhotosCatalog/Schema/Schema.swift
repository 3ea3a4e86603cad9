extension Catalog {
    package static let migrations = Migrations([
        { try $0.runScript(Format1.script) },
        { try $0.runScript(Format2.script) },
    ])
}
