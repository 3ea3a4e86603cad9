internal import CPhotosServer
import Foundation

/// Makes a zip piece by piece, with no seeking, so that it can be sent as it is made.
final class ZipWriter {
    private var zip: OpaquePointer?
    private var output = Data()

    init() throws {
        zip = photos_zip_new(Unmanaged.passUnretained(self).toOpaque()) { writer, bytes, count in
            let piece = UnsafeRawBufferPointer(start: bytes, count: count)
            Unmanaged<ZipWriter>.fromOpaque(writer).takeUnretainedValue().output.append(contentsOf: piece)
        }
        if zip == nil { throw HTTPError(500, "a zip needs libarchive: apt install libarchive13") }
    }

    deinit { zip.map(photos_zip_free) }

    func beginFile(named name: String, size: Int, modifiedAt: Date) throws {
        // A zip's times start in 1980, and its exact ones have 32 bits.
        let seconds = min(max(modifiedAt.timeIntervalSince1970, 315_619_200), Double(UInt32.max))
        try check { photos_zip_begin_file($0, name, Int64(size), Int64(seconds)) }
    }

    func write(_ data: Data) throws {
        try check { zip in data.withUnsafeBytes { $0.isEmpty || photos_zip_write(zip, $0.baseAddress!, $0.count) } }
    }

    func finish() throws { try check(photos_zip_finish) }

    /// The bytes that have been made since the last call.
    func takeOutput() -> Data { exchange(&output, with: Data()) }

    private func check(_ call: (OpaquePointer) -> Bool) throws {
        guard let zip, call(zip) else { throw HTTPError(500, "cannot write the zip") }
    }
}

/// Gives the files of a zip names that every system can unpack, and that differ in more than their case.
struct ZipNames {
    private static let longestStem = 200

    private var taken: Set<String> = []
    /// The last number given to each stem, so that thousands of files of one name do not each count up from one.
    private var counters: [String: Int] = [:]

    /// Names the files of one asset with one stem, so that an import pairs them again.
    ///
    /// - Parameter endings: What follows the stem for each file, such as `.jpg`.
    mutating func names(stem: String, endings: [String]) -> [String] {
        var base = Self.safe(stem).trimmingCharacters(in: CharacterSet(charactersIn: ". "))
        while base.utf8.count > Self.longestStem { base.unicodeScalars.removeLast() }
        // Windows keeps these names for its devices.
        if base.isEmpty || base.prefixMatch(of: /(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)/) != nil { base = "_" + base }
        var seen: Set<String> = []
        let endings = endings.enumerated().map { index, ending in
            let safe = Self.safe(String(String.UnicodeScalarView(ending.unicodeScalars.prefix(12))))
            return seen.insert(safe.lowercased()).inserted ? safe : "-\(index)\(safe)"
        }
        var number = counters[base.lowercased(), default: 0]
        var numbered: String
        repeat {
            number += 1
            numbered = number == 1 ? base : "\(base) (\(number))"
        } while (endings + [""]).contains { taken.contains((numbered + $0).lowercased()) }
        counters[base.lowercased()] = number
        taken.formUnion((endings + [""]).map { (numbered + $0).lowercased() })
        return endings.map { numbered + $0 }
    }

    /// Replaces what would make a folder, or what some system refuses in a name.
    private static func safe(_ text: String) -> String {
        let scalars = text.unicodeScalars.map { scalar in
            scalar.properties.generalCategory == .control || "/\\:*?\"<>|".unicodeScalars.contains(scalar)
                ? "_" : scalar
        }
        return String(String.UnicodeScalarView(scalars))
    }
}
