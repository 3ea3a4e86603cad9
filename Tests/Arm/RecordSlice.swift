import Glibc

/// Decodes the MP4 file of one picture on standard input, so that record_slice.c writes its record.
@main struct RecordSlice {
    static func main() {
        var file = [UInt8]()
        while let byte = UInt8(exactly: getchar()) { file.append(byte) }
        func rest(after type: String) -> [UInt8] {
            let start = file.indices.first { file[$0...].starts(with: type.utf8) } ?? file.count
            return Array(file.dropFirst(start + type.utf8.count))
        }
        let isDecoded = IntraDecoder(configuration: rest(after: "hvcC"))?.decode(rest(after: "mdat")) == true
        precondition(isDecoded, "the decoder declined a sample")
    }
}
