import Photos
import PhotosSearch

/// The part of a request for assets that asks what they show.
struct ContentSearch: Equatable {
    /// The asset that the others are to be like.
    let example: String?
    /// How many of the best are wanted, however weak. With nil, the good matches are.
    let best: Int?
    let isByRelevance: Bool

    /// What became of the content of a search.
    struct Outcome {
        var isRanked = false
        /// Why the content of the pictures was not searched, if it would have helped.
        var notice: String?
    }

    private static let mostWanted = 10_000

    init(_ request: Request) throws {
        guard [nil, "date", "relevance"].contains(request["order"]) else {
            throw HTTPError(400, "order must be date or relevance")
        }
        example = request["like"]
        best = try request.number("best", in: 1...Self.mostWanted)
        isByRelevance = request["order"] == "relevance"
    }

    /// Has a fetch rank by content, if the request asks for that and a model can tell. Otherwise a search stays one of
    /// words.
    func apply(to options: PHFetchOptions, in library: PHPhotoLibrary) throws -> Outcome {
        if let example {
            options.ranking = try library.ranking(like: .named(example))
        } else if let search = options.searchText {
            do { options.ranking = try library.ranking(forSearch: search) } catch {
                return Outcome(notice: HTTPError(error).reason)
            }
            if options.ranking != nil { options.searchText = nil }
        }
        guard options.ranking != nil else { return Outcome() }
        options.fetchLimit = best ?? 0
        if isByRelevance { options.sortDescriptors = nil }
        return Outcome(isRanked: true)
    }
}
