import Foundation

/// What a client says of a file that it is about to send.
struct UploadDetails: Codable {
    let name: String
    /// Files that were imported from one folder can pair by name, as a RAW or a sidecar does with its JPEG.
    let group: String
    let album: String?
    let modifiedAt: Date?
    let length: Int

    /// Up to the year 3000.
    static let unixTimes = 0...32_503_680_000

    /// - Parameter value: Gives the text that the client sent under a name, if any.
    init(length: Int, value: (String) -> String?) throws {
        guard let name = value("name") ?? value("filename"), (1...Limits.nameBytes).contains(name.utf8.count),
            name != ".",
            name != "..", !name.utf8.contains(UInt8(ascii: "/")), !name.utf8.contains(0)
        else {
            throw HTTPError(400, "name must be a file's name, of at most \(Limits.nameBytes) bytes and with no slash")
        }
        group = value("group") ?? UUID().uuidString
        guard group.wholeMatch(of: /[A-Za-z0-9-]{1,64}/.matchingSemantics(.unicodeScalar)) != nil else {
            throw HTTPError(400, "group must have 1 to 64 letters, digits and hyphens")
        }
        modifiedAt = try value("modified").map { text in
            guard let seconds = Int(text), Self.unixTimes.contains(seconds) else {
                throw HTTPError(400, "modified must be a whole number from 0 to \(Self.unixTimes.upperBound)")
            }
            return Date(timeIntervalSince1970: Double(seconds))
        }
        self.name = name
        self.length = length
        album = value("album")
    }

    /// Reads tus's `Upload-Metadata` header: pairs of a key and a Base64 value, with commas between them.
    init(length: Int, tusMetadata header: String) throws {
        var values: [String: String] = [:]
        for pair in header.split(separator: ",") {
            let words = pair.split(separator: " ")
            guard words.count == 2 else { continue }
            guard let bytes = Data(base64Encoded: String(words[1])) else {
                throw HTTPError(400, "the values of Upload-Metadata must be in Base64")
            }
            values[String(words[0])] = String(decoding: bytes, as: UTF8.self)
        }
        // A client that names no file still gets its photo in, since the type is read from the bytes.
        if values["name"] == nil, values["filename"] == nil { values["name"] = "upload" }
        try self.init(length: length) { values[$0] }
    }
}
