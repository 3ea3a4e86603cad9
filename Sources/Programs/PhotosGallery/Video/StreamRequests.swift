import Photos
import PhotosManagement

/// Answers for a movie that is converted as it plays. A stream holds no metadata, so guests get the same one.
struct StreamRequests {
    private struct Summary: Encodable {
        let type: String
        let duration: Double
        let segmentDuration: Double
        let segmentCount: Int
    }

    /// Each size is a conversion of its own, so there are few.
    private static let sides = [1280, 1920]

    private let streams: VideoStreams
    private let asset: PHAsset
    private let request: Request

    init(_ services: Services, of asset: PHAsset, for request: Request) {
        streams = services.videoStreams
        self.asset = asset
        self.request = request
    }

    func summary() throws -> Response {
        try withStream { stream in
            try Response(
                json: Summary(
                    type: stream.contentType, duration: stream.duration, segmentDuration: stream.segmentDuration,
                    segmentCount: stream.segmentCount))
        }
    }

    /// An HLS playlist, for players without Media Source Extensions.
    func playlist() throws -> Response {
        try withStream { stream in
            var lines = ["#EXTM3U", "#EXT-X-VERSION:7", "#EXT-X-TARGETDURATION:2", "#EXT-X-PLAYLIST-TYPE:VOD"]
            let query = try inheritedQuery()
            lines += ["#EXT-X-INDEPENDENT-SEGMENTS", "#EXT-X-MAP:URI=\"header.mp4?\(query)\""]
            for index in 0..<stream.segmentCount {
                let isLast = index == stream.segmentCount - 1
                let rest = stream.duration - Double(index) * stream.segmentDuration
                lines.append(String(format: "#EXTINF:%.6f,", isLast ? rest : stream.segmentDuration))
                lines.append("segment.m4s?index=\(index)&\(query)")
            }
            let text = (lines + ["#EXT-X-ENDLIST", ""]).joined(separator: "\n")
            return Response(.bytes(Data(text.utf8)), type: "application/vnd.apple.mpegurl")
        }
    }

    func header() throws -> Response {
        try withStream { Response(.bytes(try $0.header(while: isWanted)), type: "video/mp4") }
    }

    func segment() throws -> Response {
        try withStream { stream in
            guard let index = try request.number("index", in: 0...stream.segmentCount - 1) else {
                throw HTTPError(400, "index is missing")
            }
            return Response(.bytes(try stream.segment(at: index, while: isWanted)), type: "video/mp4")
        }
    }

    private func isWanted() -> Bool { !request.isAbandoned }

    private func side() throws -> Int {
        guard let side = Int(request["size"] ?? "1920"), Self.sides.contains(side) else {
            throw HTTPError(400, "size must be 1280 or 1920")
        }
        return side
    }

    /// A player cannot add a header to its requests, so the playlist's addresses carry the key that it came with.
    private func inheritedQuery() throws -> String {
        let key = request["key"]?.addingPercentEncoding(withAllowedCharacters: .alphanumerics)
        return "size=\(try side())" + (key.map { "&key=\($0.prefix(256))" } ?? "")
    }

    private func withStream(_ answer: (VideoStream) throws -> Response) throws -> Response {
        defer { request.restartIdleTime() }
        return try streams.withStream(of: asset, side: side(), while: isWanted, answer)
    }
}
