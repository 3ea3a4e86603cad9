import Photos
import PhotosManagement

extension Command {
    static let access = [
        listAccess,
        accessCommand("grant", "Let a program read and change the library", flag: .addOnly) { $0 ? .addOnly : .full },
        accessCommand("deny", "Keep a program out of the library", flag: .restricted) { $0 ? .restricted : .denied },
        limitAccess,
        accessCommand("reset", "Forget a program, so that its next request is granted", flag: nil, ifMissing: .fail) {
            _ in
            .notDetermined
        },
    ]

    private static let programHelp = "A PROGRAM is the name of its executable, or its PHOTOKIT_PROGRAM."

    private static let listAccess = Command(
        name: "access list", summary: "Show what each program may see", options: [.json],
        example: "photokit access list"
    ) { arguments in
        try arguments.operands()
        try arguments.withLibrary { library in
            let grants = try library.programAccess()
            if arguments.has(.json) {
                for grant in grants { Terminal.print(grant.json.line) }
            } else if grants.isEmpty {
                Terminal.note("No program has asked for access.")
            } else {
                Terminal.print(Table([["PROGRAM", "READ AND WRITE", "ADD"]] + grants.map(\.row)).text)
            }
        }
    }

    private static let limitAccess = Command(
        name: "access limit", operands: "PROGRAM [SELECTION]", summary: "Let a program see only some assets",
        details: programHelp + " With no SELECTION it sees only what it adds.", options: Selection.options,
        example: "photokit access limit uploader --album Trips/2025"
    ) { arguments in
        let operands = try arguments.operands("PROGRAM", andMore: true)
        let selection = try Selection(arguments, ids: Array(operands.dropFirst()))
        try arguments.withLibrary(ifMissing: selection.isEmpty ? .create : .fail) { library in
            let assets = selection.isEmpty ? [] : try selection.fetch().objects
            try library.setAccess(.limited(to: assets), forProgram: operands[0])
            Terminal.note("\(operands[0].printable) sees \(counted(assets.count, "asset")).")
        }
    }

    /// Makes a subcommand of `access` that sets a program's access. `decision` is told whether `flag` was given.
    private static func accessCommand(
        _ verb: String, _ summary: String, flag: Option?, ifMissing: Arguments.MissingLibrary = .create,
        _ decision: @escaping @Sendable (Bool) -> ProgramAccess.Decision
    ) -> Command {
        Command(
            name: "access \(verb)", operands: "PROGRAM", summary: summary, details: programHelp,
            options: flag.map { [$0] } ?? [], example: "photokit access \(verb) uploader"
        ) { arguments in
            let program = try arguments.operands("PROGRAM")[0]
            try arguments.withLibrary(ifMissing: ifMissing) {
                try $0.setAccess(decision(flag.map(arguments.has) ?? false), forProgram: program)
            }
        }
    }
}

extension Option {
    fileprivate static let addOnly = Option("add-only", summary: "It may add assets, and see none")
    fileprivate static let restricted = Option(
        "restricted", summary: "Report it as a block that the person cannot lift")
}

extension ProgramAccess {
    fileprivate var row: [String] {
        [program, readWrite == .limited ? "limited to \(selectedCount)" : "\(readWrite)", "\(addOnly)"]
    }

    fileprivate var json: JSONObject {
        ["program": program, "readWrite": "\(readWrite)", "addOnly": "\(addOnly)", "selected": selectedCount]
    }
}
