import Glibc

/// Takes what follows `hvcC` for the configuration, and what follows `mdat` for the picture, as in a small MP4 file.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
    func rest(after type: StaticString) -> [UInt8] {
        let name = UnsafeRawPointer(type.utf8Start).loadUnaligned(as: UInt32.self)
        let place = (0..<max(count - 4, 0)).first {
            UnsafeRawPointer(start + $0).loadUnaligned(as: UInt32.self) == name
        }
        return Array(UnsafeBufferPointer(start: start, count: count).dropFirst((place ?? count) + 4))
    }
    let isDecoded = IntraDecoder(configuration: rest(after: "hvcC"))?.decode(rest(after: "mdat")) == true
    precondition(isDecoded || getenv("MUST_DECODE") == nil, "a sample is declined")
    return 0
}
