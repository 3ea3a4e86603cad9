import Photos

/// What a request changes in the words and stars that describe assets.
struct DescriptionChange {
    private let title: String?
    private let caption: String?
    private let rating: PHAsset.Rating?
    private let addedKeywords: [String]
    private let removedKeywords: [String]

    init(_ fields: Fields) throws {
        title = try fields.text("title")?.trimmingCharacters(in: .whitespacesAndNewlines)
        caption = try fields.text("caption")?.trimmingCharacters(in: .whitespacesAndNewlines)
        rating = try fields.number("rating").map { stars in
            guard let rating = PHAsset.Rating(rawValue: stars), (0...5).contains(stars) else {
                throw HTTPError(400, "rating must be from 0 to 5")
            }
            return rating
        }
        addedKeywords = try Self.keywords("addKeywords", in: fields)
        removedKeywords = try Self.keywords("removeKeywords", in: fields)
        // An imported keyword may be longer than one that can be added, and must still be removable.
        let isSound = { (keyword: String) in
            !keyword.allSatisfy(\.isWhitespace) && keyword.utf8.count <= Limits.nameBytes && !keyword.utf8.contains(0)
        }
        guard addedKeywords.allSatisfy(isSound) else {
            throw HTTPError(400, "a keyword must have from 1 to \(Limits.nameBytes) bytes, and no NUL")
        }
    }

    func apply(to request: PHAssetChangeRequest) {
        if let title { request.setTitle(title) }
        if let caption { request.caption = caption }
        if let rating { request.rating = rating }
        for keyword in removedKeywords { request.removeKeyword(keyword) }
        for keyword in addedKeywords { request.addKeyword(keyword) }
    }

    private static let mostKeywords = 100

    private static func keywords(_ name: String, in fields: Fields) throws -> [String] {
        let keywords = try fields.texts(name) ?? []
        guard keywords.count <= mostKeywords else {
            throw HTTPError(400, "\(name) may have at most \(mostKeywords) keywords")
        }
        return keywords
    }
}
