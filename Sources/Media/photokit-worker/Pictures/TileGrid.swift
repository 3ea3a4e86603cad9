internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosFormats
import PhotosPixels

/// The coded tiles of a HEIF picture. A picture with no grid is one tile.
struct TileGrid: Sendable {
    private let file: HEIFFile
    private let tiles: [HEIFItem]
    private let columns: Int
    private let size: PixelSize
    private let codec: AVCodecID
    /// Nil if the container does not say.
    private let isFullRange: Bool?

    private var tileSize: PixelSize { tiles[0].size }

    /// Nil unless libavcodec can decode the item's tiles.
    init?(_ file: HEIFFile, _ item: HEIFItem) throws {
        let plain = item.type == "iden" ? file.inputs(of: item).first ?? item : item
        guard plain.id == item.id || (plain.crop == nil && plain.transform ?? .up == .up) else { return nil }
        let grid = try file.grid(of: plain)
        self.file = file
        isFullRange = file.color(of: item).codes?.isFullRange
        tiles = grid?.tiles ?? [plain]
        columns = grid?.columns ?? 1
        size = grid?.size ?? plain.size
        let codecs: [FourCC: AVCodecID] = [
            "hvc1": AV_CODEC_ID_HEVC, "av01": AV_CODEC_ID_AV1, "avc1": AV_CODEC_ID_H264, "jpeg": AV_CODEC_ID_MJPEG,
        ]
        guard let codec = codecs[tiles[0].type] else { return nil }
        self.codec = codec
        guard size.isRenderable, tileSize.isRenderable else {
            throw ImagingError.undecodable("its picture claims an impossible size, \(size)")
        }
    }

    /// Nil when there is only one tile.
    var middleTile: PixelRect? {
        tiles.count == 1 ? nil : rect(column: columns / 2, row: tiles.count / columns / 2).clipped(to: size)
    }

    /// Decodes just the tiles that the view touches. Damaged ones stay grey and give a warning.
    func decode(_ view: View) throws -> (Canvas, warning: String?) {
        guard let region = view.region.clipped(to: size) else {
            throw ImagingError.undecodable("its grid is too small")
        }
        let across = region.x / tileSize.width...(region.x + region.width - 1) / tileSize.width
        let down = region.y / tileSize.height...(region.y + region.height - 1) / tileSize.height
        var area = rect(column: across.lowerBound, row: down.lowerBound)
        area.width = min(across.count * tileSize.width, size.width - area.x)
        area.height = min(down.count * tileSize.height, size.height - area.y)
        var side = view.boxSide(upTo: 16)
        while tiles.count > 1, (tileSize.width | tileSize.height) % side != 0 { side /= 2 }

        let places = down.flatMap { row in across.map { (column: $0, row: row) } }
        let progress = Locked(Progress(pending: places[...]))
        let threadCount = min(max(view.threads, 1), places.count)
        // Once the picture is halved, the blocks that the loop filters would smooth no longer show.
        let settings = Decoder.Settings(
            codec: codec, threads: view.threads / threadCount, skipsFilters: view.reduction >= 1.9)
        DispatchQueue.concurrentPerform(iterations: threadCount) { [area, side] _ in
            work(through: progress, settings: settings) { frame in
                try Canvas(area: area, boxSide: side, like: frame, isFullRange: isFullRange)
            }
        }
        return try progress.current.finish()
    }

    /// Returns the rectangle that the tile in this column and row covers.
    private func rect(column: Int, row: Int) -> PixelRect {
        PixelRect(x: column * tileSize.width, y: row * tileSize.height, width: tileSize.width, height: tileSize.height)
    }

    /// Decodes pending tiles into the canvas until none are left. Several threads run it at once.
    private func work(
        through progress: Locked<Progress>, settings: Decoder.Settings, makeCanvas: (any PlanarFrame) throws -> Canvas
    ) {
        var decoder: TileDecoder?
        while let (column, row) = progress.withLock({ $0.pending.popFirst() }) {
            let tile = tiles[row * columns + column]
            let place = rect(column: column, row: row)
            do {
                try Server.checkCancellation()
                let configuration = tile.decoderConfiguration ?? []
                if decoder?.configuration != configuration {
                    decoder = TileDecoder(settings, configuration: configuration)
                }
                let frame = try decoder!.decode(file.data(of: tile))
                let canvas = try progress.withLock {
                    if $0.canvas == nil { $0.canvas = try makeCanvas(frame) }
                    return $0.canvas!
                }
                try canvas.draw(frame, in: place)
            } catch {
                decoder = nil
                progress.withLock { $0.fail(place, ImagingError(from: error)) }
            }
        }
    }
}

/// What the threads that decode one grid share.
private struct Progress {
    var pending: ArraySlice<(column: Int, row: Int)>
    var canvas: Canvas?
    var damaged: [PixelRect] = []
    var error: ImagingError?

    /// Records a tile that failed. A failure that is not the file's fault also stops the remaining tiles.
    mutating func fail(_ place: PixelRect, _ cause: ImagingError) {
        damaged.append(place)
        if error == nil || cause.kind != .undecodable { error = cause }
        if cause.kind != .undecodable { pending = [] }
    }

    /// Returns the canvas with its damaged tiles painted grey, and a warning of them. Throws if there is no canvas, or
    /// for a failure other than an undecodable tile.
    func finish() throws -> (Canvas, warning: String?) {
        guard let canvas, error?.kind ?? .undecodable == .undecodable else {
            throw error ?? ImagingError.undecodable("it has no tiles")
        }
        for place in damaged { canvas.paintGrey(place) }
        return (canvas, error.map { "\(damaged.count) of its tiles cannot be decoded: \($0)" })
    }
}
