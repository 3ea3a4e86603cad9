import Photos
import PhotosSearch

extension Command {
    static let people: [Command] = [
        listPeople, namePerson, mergePeople, addToPerson, removeFromPerson, splitPerson, tagPerson, hidePerson,
        unhidePerson,
    ]

    private static let personHelp = "A PERSON is an ID from `photokit people`, a unique start of one, or a name."

    private static let listPeople = Command(
        name: "people", summary: "List the people in the photos, named or not",
        details: "People come from imports, and from the faces that `photokit analyze` finds.",
        options: [.hiddenPeople, .json], example: "photokit people"
    ) { arguments in
        try arguments.operands()
        try arguments.withLibrary { library in
            try library.refreshPeople()
            let people = try library.people(includingHidden: arguments.has(.hiddenPeople))
            if arguments.has(.json) {
                for person in people {
                    let json: JSONObject = [
                        "id": person.id, "name": person.name, "hidden": person.isHidden,
                        "assets": library.fetchAssets(of: person).objects.map(\.localIdentifier),
                    ]
                    Terminal.print(json.line)
                }
            } else if people.isEmpty {
                let step =
                    AnalysisModel.faces.isInstalled
                    ? "`photokit analyze`" : "`photokit models install`, and then analyze,"
                Terminal.note("No people yet. Run \(step) to find faces.")
            } else {
                let rows = try people.map { try row(for: $0, in: library) }
                Terminal.print(Table([["ID", "ASSETS", "NAME", "BEST SEEN IN"]] + rows).text)
            }
        }
    }

    private static func row(for person: Person, in library: PHPhotoLibrary) throws -> [String] {
        let name = (person.name ?? "-") + (person.isHidden ? " (hidden)" : "")
        let cover = try library.cover(of: person).map { "\($0.asset.localIdentifier.prefix(8)) \($0.asset.filename)" }
        return [String(person.id.prefix(8)), String(person.assetCount), name, cover ?? ""]
    }

    private static let namePerson = Command(
        name: "person name", operands: "PERSON NAME", summary: "Give a person a name",
        details: "If someone has that name already, the two become one person. " + personHelp,
        example: "photokit person name 7C1E Grandma"
    ) { arguments in
        let operands = try arguments.operands("PERSON", "NAME")
        try arguments.withLibrary { library in
            try library.report(library.rename(library.person(operands[0]), to: operands[1]))
        }
    }

    private static let mergePeople = Command(
        name: "person merge", operands: "PERSON PERSON…", summary: "Make one person of several, and keep the first",
        details: personHelp, example: "photokit person merge Grandma 9C41"
    ) { arguments in
        let operands = try arguments.operands("PERSON", "PERSON", andMore: true)
        try arguments.withLibrary { try $0.report($0.merge(operands.map($0.person))) }
    }

    private static let addToPerson = changingAssets(
        "add", summary: "Say that a person is in some assets", example: "photokit person add Grandma 3F2A"
    ) { library, person, assets, _ in try library.add(assets, to: library.person(person)) }

    private static let removeFromPerson = changingAssets(
        "remove", summary: "Say that a person is not in some assets", example: "photokit person remove Grandma 3F2A"
    ) { library, person, assets, _ in
        let person = try library.person(person)
        return try library.remove(library.assets(assets, showing: person), from: person)
    }

    private static let splitPerson = changingAssets(
        "split", summary: "Move some of a person's assets to someone else", options: [.otherName],
        example: "photokit person split Grandma 3F2A 9C41 --name 'Great-aunt'"
    ) { library, person, assets, arguments in
        let person = try library.person(person)
        return try library.split(
            library.assets(assets, showing: person), from: person, toPersonNamed: arguments.text(.otherName))
    }

    private static let tagPerson = changingAssets(
        "tag", operand: "NAME", summary: "Put a name to some assets, and make that person if there is none",
        example: "photokit person tag Grandpa 3F2A"
    ) { library, name, assets, _ in try library.add(assets, toPersonNamed: name) }

    private static let hidePerson = hiding(true, name: "hide", summary: "Keep a person out of lists and searches")
    private static let unhidePerson = hiding(false, name: "unhide", summary: "Show a hidden person again")

    private static func hiding(_ isHidden: Bool, name: String, summary: String) -> Command {
        Command(
            name: "person \(name)", operands: "PERSON", summary: summary,
            details: "The person's photos stay in the library. " + personHelp, example: "photokit person \(name) 7C1E"
        ) { arguments in
            let operand = try arguments.operands("PERSON")[0]
            try arguments.withLibrary { try $0.report($0.setHidden(isHidden, of: $0.person(operand))) }
        }
    }

    /// A command that takes a person and a selection.
    private static func changingAssets(
        _ name: String, operand: String = "PERSON", summary: String, options: [Option] = [], example: String,
        change: @escaping @Sendable (PHPhotoLibrary, String, [PHAsset], Arguments) throws -> Person.ID
    ) -> Command {
        Command(
            name: "person \(name)", operands: "\(operand) SELECTION", summary: summary,
            details: operand == "PERSON" ? personHelp : nil, options: Selection.options + options + [.yes],
            example: example
        ) { arguments in
            let operands = try arguments.operands(operand, andMore: true)
            let selection = try Selection(arguments, ids: Array(operands.dropFirst())).required()
            try arguments.withLibrary { library in
                let assets = try selection.fetch().objects
                guard !assets.isEmpty else { throw Failure("no assets match") }
                try arguments.confirm("Change the people of \(assets.count) assets?", assetCount: assets.count)
                try library.report(change(library, operands[0], assets, arguments))
            }
        }
    }
}

extension Option {
    fileprivate static let hiddenPeople = Option("all", summary: "Also the hidden people")
    fileprivate static let otherName = Option(
        "name", "NAME", summary: "Who it is; otherwise a new person without a name")
}

extension PHPhotoLibrary {
    /// The person with a name, or else with an identifier that starts so. Throws unless there is exactly one.
    fileprivate func person(_ text: String) throws -> Person {
        let wanted = text.trimmed
        let named = try people(withIdentifierStart: "").filter { $0.name?.lowercased() == wanted.lowercased() }
        let matches = named.isEmpty && !wanted.isEmpty ? try people(withIdentifierStart: wanted) : named
        guard let match = matches.first else { throw Failure("no person has the ID or the name '\(text)'") }
        guard matches.count == 1 else {
            let lines = matches.prefix(6).map { "\n  \($0.id)  \($0.name ?? "")" }
            throw Failure("'\(text)' fits more than one person, such as:\(lines.joined())")
        }
        return match
    }

    /// Those of some assets that show a person. Throws if none does.
    fileprivate func assets(_ assets: [PHAsset], showing person: Person) throws -> [PHAsset] {
        let shown = try assets.filter { asset in try faces(in: asset).contains { $0.person?.id == person.id } }
        guard !shown.isEmpty else { throw Failure("the person is in none of those assets") }
        return shown
    }

    /// Says how a person stands after a change.
    fileprivate func report(_ id: Person.ID) throws {
        guard let person = try people(withIdentifierStart: id).first else { return }
        let state = person.isHidden ? "is hidden" : "is in \(counted(person.assetCount, "asset"))"
        Terminal.note("\(person.name?.printable ?? "The person") (\(id.prefix(8))) \(state).")
    }
}
