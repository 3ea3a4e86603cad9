import PhotosCore

// Cameras often write their local time into the movie header, and fuller metadata into a box of their own.
extension QuickTimeFile {
    var userData: [Box] { movieBoxes.all("udta").flatMap { $0.children() } }

    var xmp: XMP? { userData["XMP_"].flatMap { XMP($0.payload) } ?? topBoxes.xmp }

    /// Canon and Panasonic embed a JPEG with full EXIF.
    var embeddedExif: Exif? {
        for box in [userData["CNTH"], movieBoxes.canonBoxes?["CNTH"], userData["PANA"]].compactMap(\.self) {
            if let start = (try? box.payload.bytes(upTo: 32 << 10))?.offset(of: Array("Exif\0\0".utf8)) {
                return try? Exif(box.payload.slice(from: start))
            }
        }
        return nil
    }

    /// Sony describes a clip in XML.
    var sonyDescription: (date: StatedDate?, camera: Camera)? {
        guard let box = topBoxes["meta"].flatMap({ QuickTimeKeys.children(ofMeta: $0)["xml "] }) else { return nil }
        let document = XMLScanner.document(Array(box.payload.contents.dropFirst(4)))
        /// Returns an attribute of the first element with this name.
        func value(_ element: String, _ attribute: String) -> String? {
            document.descendants(element).first?.attributes.first { $0.key.local == attribute }?.value
        }
        return (
            StatedDate(value("CreationDate", "value"), source: .container),
            Camera(make: value("Device", "manufacturer"), model: value("Device", "modelName"))
        )
    }

    /// Nikon lists tags much like TIFF's, with the values in line.
    var nikonDescription: (date: StatedDate?, camera: Camera)? {
        guard var reader = try? userData["NCDT"]?.children()["NCTG"]?.reader(upTo: 4096) else { return nil }
        var texts: [Int: String] = [:]
        while let tag = try? reader.u32(), let type = try? TIFFEntry.ValueType(rawValue: reader.u16()),
            let value = try? reader.take(reader.u16() * type.size)
        {
            if type == .ascii { texts[tag] = String(metadata: value).trimmed }
        }
        let make = texts[1]
        let model = texts[2]
        let taken = texts[0x12]
        let zone = texts[0x19]
        return (StatedDate(taken.map { $0 + (zone ?? "") }, source: .container), Camera(make: make, model: model))
    }

    var location: Coordinate? {
        let texts = [appleValue("location.ISO6709"), metadata["©xyz"], metadata["location"]]
        return texts.lazy.compactMap { $0.flatMap(Coordinate.init(iso6709:)) }.first ?? (try? threeGPPLocation())
    }

    private func threeGPPLocation() throws -> Coordinate? {
        guard var reader = try userData["loci"]?.reader(upTo: 1024) else { return nil }
        try reader.skip(6)
        _ = reader.terminatedText()
        try reader.skip(1)
        let values = try (0..<3).map { _ in Double(try reader.i32()) / 65536 }
        return Coordinate(statedLatitude: values[1], longitude: values[0], altitude: values[2] == 0 ? nil : values[2])
    }
}
