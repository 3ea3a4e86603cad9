import PhotosCore

/// The format of a track of timed metadata, such as the mark of a Live Photo's still.
///
/// Each sample is a list of boxes, whose types are the numbers of the keys that they have values for.
package struct TimedMetadataFormat: Sendable, Equatable {
    package struct Key: Sendable, Hashable {
        /// The key space and the name, such as `mdta/com.apple.quicktime.still-image-time`.
        package let identifier: String
        /// One of QuickTime's well-known types, such as 1 for UTF-8. Zero stands for plain bytes.
        package let type: Int

        package init(identifier: String, type: Int) {
            self.identifier = identifier
            self.type = type
        }
    }

    /// A sample that says nothing, for the time between two that do.
    package static let emptySample = [UInt8].box(FourCC(rawValue: 0))

    private var keys: [UInt32: Key] = [:]

    /// Nil unless each identifier starts with a key space of four letters and a slash.
    package init?(keys: [Key]) {
        guard keys.allSatisfy({ $0.identifier.utf8.dropFirst(4).first == UInt8(ascii: "/") }) else { return nil }
        for (index, key) in keys.enumerated() { self.keys[UInt32(index + 1)] = key }
    }

    /// Nil for the format of another kind of track.
    package init?(sampleEntry: [UInt8]) {
        guard let entry = Box.list(in: ByteSource(sampleEntry))["mebx"] else { return nil }
        for box in entry.children(from: 8)["keys"]?.children() ?? [] {
            let parts = box.children()
            guard let name = parts["keyd"]?.payload.contents, name.count > 4 else { continue }
            var type = ByteReader(parts["dtyp"]?.payload.contents ?? [])
            let isWellKnown = (try? type.u32()) == 0
            keys[box.type.rawValue] = Key(
                identifier: String(decoding: name[..<4] + [UInt8(ascii: "/")] + name[4...], as: UTF8.self),
                type: isWellKnown ? (try? type.u32()) ?? 0 : 0)
        }
    }

    package var sampleEntry: [UInt8] {
        let declarations = keys.sorted { $0.key < $1.key }.flatMap { number, key -> [UInt8] in
            let name = Array(key.identifier.utf8)
            return .box(
                FourCC(rawValue: number), .box("keyd", Array(name[..<4]), Array(name[5...])),
                .box("dtyp", .words(0, key.type)))
        }
        return .box("mebx", .zeros(6), .shorts(1), .box("keys", declarations))
    }

    package func key(for identifier: String) -> Key? { keys.values.first { $0.identifier == identifier } }

    package func values(in sample: [UInt8]) -> [(key: Key, bytes: [UInt8])] {
        Box.list(in: ByteSource(sample)).compactMap { box in keys[box.type.rawValue].map { ($0, box.payload.contents) }
        }
    }

    /// Keys that the format does not have are left out.
    package func sample(of values: [(key: Key, bytes: [UInt8])]) -> [UInt8] {
        let boxes = values.flatMap { value -> [UInt8] in
            keys.first { $0.value == value.key }.map { .box(FourCC(rawValue: $0.key), value.bytes) } ?? []
        }
        return boxes.isEmpty ? Self.emptySample : boxes
    }
}
