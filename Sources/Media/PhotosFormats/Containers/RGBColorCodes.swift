/// The primaries and the curve of an RGB picture, in the numbers of ITU-T H.273. It is how a PNG or an ICC profile says
/// that a picture is PQ or HLG.
package struct RGBColorCodes: Sendable {
    package let primaries: Int
    package let transfer: Int

    init(_ source: ByteSource) throws {
        var reader = try source.reader(upTo: 2)
        primaries = try reader.u8()
        transfer = try reader.u8()
    }

    /// Reads a profile's `cicp` tag. Nil if it has none.
    package init?(profile bytes: [UInt8]) {
        let source = ByteSource(bytes)
        let headerLength = 128
        let typeLength = 8
        guard var table = try? source.reader(at: headerLength, upTo: 4096), let count = try? table.u32() else {
            return nil
        }
        for _ in 0..<count {
            guard let name = try? table.code(), let offset = try? table.u32(), (try? table.skip(4)) != nil else {
                break
            }
            guard name == "cicp", let codes = try? Self(source.slice(from: offset + typeLength)) else { continue }
            self = codes
            return
        }
        return nil
    }
}
