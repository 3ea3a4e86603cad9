extension HEIFFile {
    /// The primary picture's gain map, and how to read it. Nil when there is no sound one.
    ///
    /// Recent iPhones describe one map in both ways. The standard's description comes first.
    package var gainMap: (item: HEIFItem, encoding: GainMapEncoding)? { standardGainMap ?? auxiliaryGainMap }

    /// A `tmap` item is made from the picture and the map. Its data is a version, and then the standard's metadata.
    private var standardGainMap: (item: HEIFItem, encoding: GainMapEncoding)? {
        guard let toneMap = items.first(where: { $0.type == "tmap" }), let bytes = try? data(of: toneMap),
            bytes.first == 0, let encoding = GainMapEncoding(iso: Array(bytes.dropFirst()))
        else { return nil }
        let pictures = inputs(of: toneMap)
        return pictures.count == 2 && pictures[0].id == primary.id ? (pictures[1], encoding) : nil
    }

    private var auxiliaryGainMap: (item: HEIFItem, encoding: GainMapEncoding)? {
        guard let item = auxiliaries(of: primary).first(where: { $0.auxiliaryType?.hasSuffix(":hdrgainmap") == true }),
            let packet = referrers("cdsc", to: item).first(where: { $0.contentType == "application/rdf+xml" }),
            let encoding = GainMapEncoding(xmp: (try? data(of: packet)).flatMap(XMP.init), exif: exif)
        else { return nil }
        return (item, encoding)
    }
}
