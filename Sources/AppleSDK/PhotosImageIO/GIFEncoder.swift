import Foundation
import PhotosCoreGraphics
import PhotosFormats
import PhotosImaging

/// Writes frames as a GIF, each with a palette of its own.
enum GIFEncoder {
    /// Nil if a frame is larger than a GIF can be.
    ///
    /// - Parameter loopCount: How often it plays, where 0 is for ever. Nil is once.
    static func file(of frames: [CGImageDestination.Page], loopCount: Double?) -> Data? {
        let width = frames.map(\.pixels.size.width).max() ?? 0
        let height = frames.map(\.pixels.size.height).max() ?? 0
        guard max(width, height) <= Int(UInt16.max) else { return nil }
        var file = Array("GIF89a".utf8) + word(width) + word(height) + [0x70, 0, 0]
        if let loopCount, loopCount != 1 {
            // The file counts the repeats, and not the first showing.
            file += [0x21, 0xFF, 11] + Array("NETSCAPE2.0".utf8) + [3, 1] + word(loopCount - 1) + [0]
        }
        for frame in frames {
            let image = IndexedImage(frame.pixels)
            let clearsAfterwards: UInt8 = 2 << 2
            file += [0x21, 0xF9, 4, clearsAfterwards | (image.hasTransparency ? 1 : 0)]
            file += word((frame.properties.delay ?? 0) * 100) + [IndexedImage.transparentIndex, 0]
            let hasFullPalette: UInt8 = 0x87
            file += [0x2C, 0, 0, 0, 0] + word(frame.pixels.size.width) + word(frame.pixels.size.height)
            file += [hasFullPalette] + image.palette + [8]
            let codes = compressed(image.indexes)
            for start in stride(from: 0, to: codes.count, by: 255) {
                let block = codes[start..<min(start + 255, codes.count)]
                file += [UInt8(block.count)] + block
            }
            file.append(0)
        }
        return Data(file + [0x3B])
    }

    private static func word(_ number: Int) -> [UInt8] { UInt16(clamping: number).bigEndianBytes.reversed() }
    private static func word(_ number: Double) -> [UInt8] { word(number > 0 ? Int(min(number, 65535).rounded()) : 0) }

    /// GIF's form of LZW, for indexes of eight bits.
    private static func compressed(_ indexes: [UInt8]) -> [UInt8] {
        let clearCode = 256
        let endCode = 257
        let codeLimit = 4096
        var output: [UInt8] = []
        var pending = (bits: 0, count: 0)
        var codeWidth = 9
        func put(_ code: Int) {
            pending = (pending.bits | code << pending.count, pending.count + codeWidth)
            while pending.count >= 8 {
                output.append(UInt8(truncatingIfNeeded: pending.bits))
                pending = (pending.bits >> 8, pending.count - 8)
            }
        }
        // The code of each known run, by the code of the run before its last index, and that index.
        var runs: [Int: Int] = [:]
        var run = Int(indexes[0])
        put(clearCode)
        for index in indexes.dropFirst() {
            let key = run << 8 | Int(index)
            if let longer = runs[key] {
                run = longer
                continue
            }
            put(run)
            run = Int(index)
            let newCode = endCode + 1 + runs.count
            if newCode == codeLimit {
                put(clearCode)
                runs.removeAll(keepingCapacity: true)
                codeWidth = 9
            } else {
                runs[key] = newCode
                if newCode == 1 << codeWidth { codeWidth += 1 }
            }
        }
        put(run)
        // A decoder has added one more run by now.
        if endCode + 1 + runs.count == 1 << codeWidth, codeWidth < 12 { codeWidth += 1 }
        put(endCode)
        return output + (pending.count > 0 ? [UInt8(pending.bits)] : [])
    }
}

/// A picture reduced to 255 colours by median cut, with one more index for what is transparent.
private struct IndexedImage {
    /// The pixels whose colours agree in the top five bits of each component.
    private struct Bin {
        let number: Int
        var count = 0
        var sum = SIMD3<Int>()

        var mean: SIMD3<Int> { sum / count }
    }

    static let transparentIndex: UInt8 = 255

    /// 256 colours of three bytes.
    private(set) var palette = [UInt8](repeating: 0, count: 768)
    private(set) var indexes: [UInt8] = []
    private(set) var hasTransparency = false

    init(_ pixels: PixelBuffer) {
        var bins = (0..<1 << 15).map { Bin(number: $0) }
        let transparent = bins.count
        let binNumbers = pixels.bytes.withUnsafeBytes { bytes in
            stride(from: 0, to: bytes.count, by: PixelBuffer.channelCount).map { offset -> Int in
                if pixels.hasAlpha, bytes[offset + 3] < 128 { return transparent }
                let color = SIMD3(Int(bytes[offset]), Int(bytes[offset + 1]), Int(bytes[offset + 2]))
                let number = (color.x >> 3) << 10 | (color.y >> 3) << 5 | color.z >> 3
                bins[number].count += 1
                bins[number].sum &+= color
                return number
            }
        }
        var indexOfBin = [UInt8](repeating: Self.transparentIndex, count: bins.count + 1)
        for (index, group) in Self.split(bins.filter { $0.count > 0 }).enumerated() where !group.isEmpty {
            let color = group.reduce(SIMD3<Int>()) { $0 &+ $1.sum } / group.reduce(0) { $0 + $1.count }
            for component in 0..<3 { palette[3 * index + component] = UInt8(color[component]) }
            for bin in group { indexOfBin[bin.number] = UInt8(index) }
        }
        indexes = binNumbers.map { indexOfBin[$0] }
        hasTransparency = binNumbers.contains(transparent)
    }

    /// Halves the group with the widest spread of colour until there is one for each entry of the palette.
    private static func split(_ bins: [Bin]) -> [[Bin]] {
        func measured(_ bins: [Bin]) -> (bins: [Bin], axis: Int, weight: Double) {
            let lowest = bins.reduce(SIMD3(repeating: 255)) { pointwiseMin($0, $1.mean) }
            let spread = bins.reduce(SIMD3<Int>()) { pointwiseMax($0, $1.mean) } &- lowest
            let axis = (0..<3).max { spread[$0] < spread[$1] } ?? 0
            return (bins, axis, Double(spread[axis]) * Double(bins.reduce(0) { $0 + $1.count }).squareRoot())
        }
        var groups = [measured(bins)]
        while groups.count < Int(transparentIndex),
            let widest = groups.indices.max(by: { groups[$0].weight < groups[$1].weight }), groups[widest].weight > 0
        {
            let group = groups.remove(at: widest)
            let sorted = group.bins.sorted { $0.mean[group.axis] < $1.mean[group.axis] }
            groups += [measured(Array(sorted[..<(sorted.count / 2)])), measured(Array(sorted[(sorted.count / 2)...]))]
        }
        return groups.map(\.bins)
    }
}
