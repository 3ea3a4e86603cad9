import Foundation

@testable import PhotosGallery

extension Parser {
    /// The same text as each header and name that the gallery reads itself.
    static let requestTexts = Parser(name: "request-texts") {
        [
            "/dav/DCIM/.IMG_1 é.HEIC.8f3a.partial", "https://photos.example.org:8443/dav/a%20b/%C3%A9.jpg?x=1",
            "Basic bWU6MDEyMzQ1Njc4OWFiY2RlZg==", "Bearer 0123456789abcdef",
            "filename YS5qcGc=,group YQ==,modified MTI=",
            ".pending-1700000000-IMG_1.jpg", "..\\CON.txt",
        ].map { Array($0.utf8) }
    } read: { bytes in
        let text = String(decoding: bytes, as: UTF8.self)
        _ = Authorization(text)
        if let details = try? UploadDetails(length: 1, tusMetadata: text) { precondition(isOneName(details.name)) }
        for case let path? in [try? DAVPath(decoded: text), try? DAVPath(destination: text)] {
            precondition((try? DAVPath(destination: path.href(isFolder: false))) == path)
            for name in path.names { precondition(isOneName(BackupName(name).intended)) }
            _ = BackupName(path.name).sidecarNames
        }
        var zipNames = ZipNames()
        let endings = [".jpg", ".JPG", "." + text]
        let names = zipNames.names(stem: text, endings: endings) + zipNames.names(stem: text, endings: endings)
        precondition(Set(names.map { $0.lowercased() }).count == names.count)
        precondition(names.allSatisfy { isOneName($0) && !$0.utf8.contains(UInt8(ascii: "\\")) })
    }

    static let deviceListings = Parser(name: "device-listings") {
        let date = Date(timeIntervalSince1970: 1_700_000_000.25)
        let keptName = "6F1C0A52-93B7-4D0E-8A41-27C5E9D3B810"
        let file = ListingTree.File(size: 1, modifiedAt: date, receivedAt: date, keptAs: keptName)
        let steps: [ListingTree.Step] = [
            .makeFolder(path: ["a"]), .put(path: ["a", "b", "c.txt"], file: file), .move(path: ["a", "b"], to: ["d"]),
            .move(path: ["d"], to: ["a"]), .upload(at: date), .remove(path: ["a", "c.txt"]),
        ]
        return [Array(try steps.map(JSONEncoder().encode).joined(separator: [UInt8(ascii: "\n")]))]
    } read: { bytes in
        var tree = ListingTree()
        for line in bytes.split(separator: UInt8(ascii: "\n")) {
            if let step = ListingTree.Step(line: Data(line)) { tree.take(step) }
        }
        let nodes = tree[DAVPath(names: [])]?.subtree ?? []
        precondition(tree.count == nodes.count - 1 && nodes[0].depth <= Limits.pathDepth)
        for file in nodes.compactMap(\.file) { _ = (file.tag, file.modifiedAt.httpText) }
    }

    /// Whether text can be a file's name, and cannot lead out of its folder.
    private static func isOneName(_ name: String) -> Bool {
        (1...255).contains(name.utf8.count) && name != "." && name != ".."
            && !name.utf8.contains { $0 == 0 || $0 == UInt8(ascii: "/") }
    }
}
