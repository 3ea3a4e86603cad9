internal import CPhotosCodecs
import PhotosPixels

/// The functions of FFmpeg's libraries, each loaded on first use.
enum FFmpeg {
    static var codec: photos_avcodec { get throws(ImagingError) { try loaded(photos_load_avcodec()) } }
    static var format: photos_avformat { get throws(ImagingError) { try loaded(photos_load_avformat()) } }
    static var scale: photos_swscale { get throws(ImagingError) { try loaded(photos_load_swscale()) } }

    /// Throws for a negative result.
    static func check(_ code: Int32) throws(ImagingError) {
        guard code < 0 else { return }
        var text = [UInt8](repeating: 0, count: 128)
        let library = try codec
        _ = text.withUnsafeMutableBytes {
            library.av_strerror(code, $0.assumingMemoryBound(to: CChar.self).baseAddress, $0.count)
        }
        throw .undecodable(String(decoding: text.prefix { $0 != 0 }, as: UTF8.self))
    }

    /// Returns a library's table of functions, or throws if FFmpeg could not be loaded.
    private static func loaded<Table>(_ table: UnsafePointer<Table>?) throws(ImagingError) -> Table {
        guard let table else { throw .missingLibrary(package: "FFmpeg") }
        return table.pointee
    }
}

/// Compressed data on its way to a decoder.
final class Packet {
    let raw: UnsafeMutablePointer<AVPacket>
    private let av: photos_avcodec

    init() throws(ImagingError) {
        av = try FFmpeg.codec
        guard let raw = av.av_packet_alloc() else { throw .outOfMemory }
        self.raw = raw
    }

    convenience init(_ bytes: [UInt8]) throws(ImagingError) {
        try self.init()
        guard let count = Int32(exactly: bytes.count), count > 0 else { throw .undecodable("a tile has no data") }
        try FFmpeg.check(av.av_new_packet(raw, count))
        raw.pointee.data.update(from: bytes, count: bytes.count)
    }

    deinit {
        var packet = Optional(raw)
        av.av_packet_free(&packet)
    }
}
