import PhotosCore

extension XMP {
    /// The people whom a photo manager has named. Most write each face in several vocabularies, so only the first that
    /// has any is read, in the order of how well they are defined.
    var people: [PersonTag] {
        let faces = [standardFaces, microsoftFaces, acdseeFaces].first { !$0.isEmpty } ?? []
        return (faces + list(.iptcExtension, "PersonInImage").compactMap { PersonTag(name: $0) }).distinct
    }

    /// The regions of the Metadata Working Group, as Lightroom, digiKam and Picasa write them.
    private var standardFaces: [PersonTag] {
        items(.regions, "Regions").compactMap { Self.face(in: $0, area: "Area") }
    }

    private var acdseeFaces: [PersonTag] {
        items(.acdseeRegions, "Regions").compactMap { Self.face(in: $0, area: "DLYArea") }
    }

    /// Microsoft gives a rectangle as one text: its left, top, width and height.
    private var microsoftFaces: [PersonTag] {
        items(.microsoftRegions, "RegionInfo").compactMap { item in
            let sides = item.field("Rectangle")?.split(separator: ",").compactMap {
                String($0).trimmed.flatMap(Double.init)
            }
            let region = sides.flatMap {
                $0.count == 4 ? PictureRegion(x: $0[0], y: $0[1], width: $0[2], height: $0[3]) : nil
            }
            return item.field("PersonDisplayName").flatMap { PersonTag(name: $0, region: region) }
        }
    }

    /// Reads a region whose area is given by its centre and its size. Regions also mark pets, bar codes and the focus.
    private static func face(in item: MarkupElement, area name: String) -> PersonTag? {
        guard item.field("Type")?.lowercased() ?? "face" == "face", let person = item.field("Name") else { return nil }
        let area = item.descendants(name).first
        let numbers = ["x", "y", "w", "h"].compactMap { area?.field($0).flatMap(Double.init) }
        guard numbers.count == 4, area?.field("unit") ?? "normalized" == "normalized" else {
            return PersonTag(name: person)
        }
        let region = PictureRegion(
            x: numbers[0] - numbers[2] / 2, y: numbers[1] - numbers[3] / 2, width: numbers[2], height: numbers[3])
        return PersonTag(name: person, region: region)
    }
}

extension MarkupElement {
    /// Returns the first attribute or element text with this name, at or below this element. XMP can write a field of a
    /// structure in either way.
    func field(_ local: String) -> String? {
        if let attribute = attributes.first(where: { $0.key.local == local }) { return attribute.value }
        if name.local == local, let value = text.trimmed { return value }
        // A lazy `compactMap` would search the matching child twice, and so double the time with each level.
        for child in children {
            if let value = child.field(local) { return value }
        }
        return nil
    }
}
