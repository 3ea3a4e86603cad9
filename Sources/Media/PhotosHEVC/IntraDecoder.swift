internal import CPhotosHEVC

/// Decodes the kind of HEVC that phones put in a HEIC, for a picture that is about to be shrunk.
///
/// The samples are exactly those of a full decoder with its loop filters off. It takes 8-bit 4:2:0 pictures of one
/// slice, on arm64 or on x86-64 with AVX2, and declines all else, damage included.
package final class IntraDecoder {
    package let width: Int
    package let height: Int
    package let colors: StreamColors
    /// Bytes from one row to the next, in every plane.
    package let stride: Int

    /// A picture may repeat these.
    private let parameterSets: [Unit]
    private let parameters: PictureParameters
    private let lengthBytes: Int
    private let samples: UnsafeMutablePointer<UInt8>
    private let planeStarts: [Int]

    package static var isAvailable: Bool { photos_hevc_is_available() }

    /// - Parameter configuration: The contents of an `hvcC` box.
    package convenience init?(configuration: [UInt8]) {
        guard Self.isAvailable else { return nil }
        try? self.init(BitReader(configuration))
    }

    private init(_ configuration: BitReader) throws(Declined) {
        var reader = configuration
        try reader.skip(21 * 8 + 6)
        lengthBytes = try reader.bits(2) + 1
        var units: [Unit] = []
        for _ in try 0..<reader.bits(8) {
            try reader.skip(8)
            for _ in try 0..<reader.bits(16) { units.append(try reader.unit(lengthBytes: 2)) }
        }
        units.removeAll { $0.kind == .ignorable }
        try require(units.map(\.kind) == [.sequence, .picture])
        parameterSets = units
        let sequence = try SequenceParameters(units[0])
        parameters = try PictureParameters(units[1], of: sequence)
        width = sequence.visibleWidth
        height = sequence.visibleHeight
        colors = sequence.colors

        let codedWidth = Int(sequence.settings.width)
        let codedHeight = Int(sequence.settings.height)
        // Prediction reads past a row's end. Rows a power of two apart would also crowd each other out of the cache.
        stride = codedWidth + 64
        planeStarts = [0, codedHeight * stride, codedHeight * stride + codedWidth / 2]
        samples = .allocate(capacity: codedHeight * stride * 3 / 2)
    }

    deinit { samples.deallocate() }

    /// Returns the luma, Cb or Cr samples of the last picture that was decoded.
    package func plane(_ index: Int) -> UnsafeMutablePointer<UInt8> { samples + planeStarts[index] }

    /// Decodes one picture into the planes. False when it is damaged or of a kind that this decoder does not take.
    package func decode(_ data: [UInt8]) -> Bool { (try? decodeSlice(of: data)) ?? false }

    /// Decodes the data's slice into the samples, and returns false if it is damaged. Throws unless there is exactly
    /// one slice.
    private func decodeSlice(of data: [UInt8]) throws(Declined) -> Bool {
        var reader = BitReader(data)
        var units = [Unit]()
        while !reader.isAtEnd { units.append(try reader.unit(lengthBytes: lengthBytes)) }
        units.removeAll { $0.kind == .ignorable || parameterSets.contains($0) }
        try require(units.map(\.kind) == [.slice])

        let slice = units[0].payload(padding: photos_hevc_padding)
        var header = BitReader(slice)
        var settings = try parameters.settings(ofSlice: &header)
        let start = header.position / 8
        let end = slice.count - photos_hevc_padding
        try require(start < end)
        return slice.withUnsafeBufferPointer {
            photos_hevc_decode(&settings, parameters.factors, $0.baseAddress! + start, end - start, samples, stride)
        }
    }
}
