internal import CPhotosHEVC

/// One network abstraction layer unit: a parameter set, a slice or a message.
struct Unit: Equatable {
    enum Kind { case slice, sequence, picture, ignorable }

    let kind: Kind
    private let escaped: ArraySlice<UInt8>

    init(_ bytes: ArraySlice<UInt8>) throws(Declined) {
        let header = bytes.prefix(3).map(Int.init)
        try require(header.count == 3 && header[0] & 0x81 == 0 && header[1] == 1)
        let independentSlices = 19...20
        let videoSet = 32
        let sequenceSet = 33
        let pictureSet = 34
        let framing = 35...38
        let messages = 39...40
        escaped = bytes.dropFirst(2)
        switch header[0] >> 1 {
        case independentSlices: kind = .slice
        case sequenceSet: kind = .sequence
        case pictureSet: kind = .picture
        case videoSet, framing, messages: kind = .ignorable
        default: throw Declined()
        }
        if messages.contains(header[0] >> 1) { try checkMessages() }
    }

    /// Throws if an SEI message overrides the stream's transfer curve (7.3.5).
    private func checkMessages() throws(Declined) {
        let bytes = payload()
        let otherTransferCurve = 147
        var place = 0
        /// Reads a number that is written as a run of 255s and a last byte, which are added up.
        func number() -> Int {
            let full = bytes.dropFirst(place).prefix { $0 == 255 }.count
            place += full + 1
            return 255 * full + Int(bytes.dropFirst(place - 1).first ?? 0)
        }
        while place < bytes.count - 1 {
            try require(number() != otherTransferCurve)
            let size = number()
            place += size
        }
    }

    /// Returns what follows the header, unescaped, and then `padding` zeros.
    func payload(padding: Int = 0) -> [UInt8] {
        guard escaped.count + padding > 0 else { return [] }
        return [UInt8](unsafeUninitializedCapacity: escaped.count + padding) { buffer, count in
            count = escaped.withUnsafeBufferPointer {
                photos_hevc_unescape($0.baseAddress, $0.count, buffer.baseAddress)
            }
            buffer[count..<count + padding].initialize(repeating: 0)
            count += padding
        }
    }
}
