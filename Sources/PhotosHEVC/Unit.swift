internal import CPhotosHEVC

/// One network abstraction layer unit: a parameter set, a slice or a message.
struct Unit: Equatable {
    enum Kind { case slice, sequence, picture, ignorable }

    let kind: Kind
    private let escaped: ArraySlice<UInt8>

    init(_ bytes: ArraySlice<UInt8>) throws(Declined) {
        let header = bytes.prefix(3).map(Int.init)
        try require(header.count == 3 && header[0] & 0x81 == 0 && header[1] == 1)
        let (independentSlices, videoSet, sequenceSet, pictureSet, framing, messages) = (
            19...20, 32, 33, 34, 35...38, 39...40
        )
        let otherTransferCurve = 147
        switch header[0] >> 1 {
        case independentSlices: kind = .slice
        case sequenceSet: kind = .sequence
        case pictureSet: kind = .picture
        case videoSet, framing: kind = .ignorable
        case messages where header[2] != otherTransferCurve: kind = .ignorable
        default: throw Declined()
        }
        escaped = bytes.dropFirst(2)
    }

    /// What follows the header, and then `padding` zeros.
    func payload(padding: Int = 0) -> [UInt8] {
        [UInt8](unsafeUninitializedCapacity: escaped.count + padding) { buffer, count in
            count = escaped.withUnsafeBufferPointer {
                photos_hevc_unescape($0.baseAddress, $0.count, buffer.baseAddress)
            }
            buffer[count..<count + padding].initialize(repeating: 0)
            count += padding
        }
    }
}
