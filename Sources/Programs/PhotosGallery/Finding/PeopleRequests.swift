import Photos
import PhotosSearch

/// Lists the people in the photos, and takes the owner's decisions about them.
struct PeopleRequests {
    private struct Cover: Encodable {
        let id: String
        let version: String?
        let region: String?
    }

    private struct Summary: Encodable {
        let id: String
        let name: String?
        let hidden: Bool
        let count: Int
        let cover: Cover?
    }

    private struct Page: Encodable {
        let total: Int
        let hiddenCount: Int
        let people: [Summary]
    }

    private struct Findings: Encodable {
        struct ShownFace: Encodable {
            let region: String?
            let person: String?
            let name: String?
        }

        let faces: [ShownFace]
        let text: [String]
    }

    private static let mostInPage = 1000

    let library: PHPhotoLibrary

    /// Answers with the people who are shown, or with `hidden=true` those who are not.
    func list(for request: Request) throws -> Response {
        let everyone = try library.people(includingHidden: true)
        let people = everyone.filter { $0.isHidden == (request["hidden"] == "true") }
        let page = try people[request.page(of: people.count, atMost: Self.mostInPage)].map(summary)
        return try Response(
            json: Page(total: people.count, hiddenCount: everyone.count(where: \.isHidden), people: page))
    }

    func show(_ id: String) throws -> Response { try Response(json: summary(of: library.person(id))) }

    /// Answers with the faces and the text in an asset. The faces of hidden people are left out.
    func findings(in asset: PHAsset) throws -> Response {
        let faces = try library.faces(in: asset).filter { $0.person?.isHidden != true }.map { face in
            Findings.ShownFace(region: face.region?.text, person: face.person?.uuid, name: face.person?.name)
        }
        return try Response(json: Findings(faces: faces, text: library.textLines(in: asset)))
    }

    /// Puts a name to some assets, or with a region to one face of one.
    func tag(_ body: Data) throws -> Response {
        let fields = try Fields(body, known: "name", "ids", "region")
        guard let name = try fields.text("name"), let assets = try fields.ids("ids").map(PHAsset.named) else {
            throw HTTPError(400, "name and ids are needed")
        }
        guard let region = try fields.text("region") else {
            return try answer(library.add(assets, toPersonNamed: name))
        }
        guard assets.count == 1, let face = try library.faces(in: assets[0]).first(where: { $0.region?.text == region })
        else { throw HTTPError(404, "there is no such face in that asset") }
        return try answer(library.name(face, as: name))
    }

    /// Makes one change to a person.
    func change(_ id: String, _ body: Data) throws -> Response {
        let fields = try Fields(body, known: "name", "hidden", "merge", "add", "remove", "split")
        let person = try library.person(id)
        let name = try fields.text("name")
        guard fields.names.count == 1 || Set(fields.names) == ["split", "name"] else {
            throw HTTPError(400, "give one change at a time")
        }
        if let assets = try fields.ids("split").map(PHAsset.named) {
            return try answer(library.split(assets, from: person, toPersonNamed: name))
        }
        if let name { return try answer(library.rename(person, to: name)) }
        if let isHidden = try fields.bool("hidden") { return try answer(library.setHidden(isHidden, of: person)) }
        if let others = try fields.ids("merge") {
            return try answer(library.merge([person] + others.map(library.person)))
        }
        if let assets = try fields.ids("add").map(PHAsset.named) { return try answer(library.add(assets, to: person)) }
        guard let assets = try fields.ids("remove").map(PHAsset.named) else {
            throw HTTPError(400, "a change cannot be null")
        }
        return try answer(library.remove(assets, from: person))
    }

    private func answer(_ id: Person.ID) throws -> Response { try show(String(id.prefix(36))) }

    private func summary(of person: Person) throws -> Summary {
        let cover = try library.cover(of: person).map { face in
            let shown = try? PHAssetResource.assetResource(for: face.asset, version: .current)
            return Cover(id: face.asset.id, version: shown?.tag, region: face.region?.text)
        }
        return Summary(
            id: person.uuid, name: person.name, hidden: person.isHidden, count: person.assetCount, cover: cover)
    }
}

extension Person {
    fileprivate var uuid: String { String(id.prefix(36)) }
}

extension PHPhotoLibrary {
    func person(_ id: String) throws -> Person {
        guard UUID(uuidString: id) != nil, let person = try people(withIdentifierStart: id).first else {
            throw HTTPError(404, "no person has the ID '\(id.prefix(64))'")
        }
        return person
    }
}
