import PhotosCore

/// The top-level properties of an XMP packet, embedded or from a sidecar.
package struct XMP: Sendable {
    package enum Namespace: String, Sendable {
        case dublinCore = "http://purl.org/dc/elements/1.1/"
        case basic = "http://ns.adobe.com/xap/1.0/"
        case exif = "http://ns.adobe.com/exif/1.0/"
        case exifExtras = "http://cipa.jp/exif/1.0/"
        case exifAuxiliary = "http://ns.adobe.com/exif/1.0/aux/"
        case tiff = "http://ns.adobe.com/tiff/1.0/"
        case photoshop = "http://ns.adobe.com/photoshop/1.0/"
        case dynamicMedia = "http://ns.adobe.com/xmp/1.0/DynamicMedia/"
        case lightroom = "http://ns.adobe.com/lightroom/1.0/"
        case digiKam = "http://www.digikam.org/ns/1.0/"
        case darktable = "http://darktable.sf.net/"
        case acdsee = "http://ns.acdsee.com/iptc/1.0/"
        case acdseeRegions = "http://ns.acdsee.com/regions/"
        case microsoftPhoto = "http://ns.microsoft.com/photo/1.0/"
        case microsoftRegions = "http://ns.microsoft.com/photo/1.2/"
        case regions = "http://www.metadataworkinggroup.com/schemas/regions/"
        case iptcExtension = "http://iptc.org/std/Iptc4xmpExt/2008-02-29/"
        case openPhotoKit = "urn:openphotokit:xmp:1"
        case googleCamera = "http://ns.google.com/photos/1.0/camera/"
        case googleContainer = "http://ns.google.com/photos/1.0/container/"
        case gainMap = "http://ns.adobe.com/hdr-gain-map/1.0/"
        case appleGainMap = "http://ns.apple.com/HDRGainMap/1.0/"
        case googlePanorama = "http://ns.google.com/photos/1.0/panorama/"
    }

    private var properties: [MarkupElement.Name: MarkupElement] = [:]

    /// The XML breaks off. What came before the break has been read.
    package let isDamaged: Bool

    /// Nil when the bytes hold no description.
    package init?(_ bytes: [UInt8]) {
        let document = XMLScanner.document(bytes)
        let descriptions = document.descendants("Description")
        guard !descriptions.isEmpty else { return nil }
        isDamaged = document.children.contains { !$0.isClosed }
        for description in descriptions.reversed() {
            for (name, value) in description.attributes { properties[name] = MarkupElement(name: name, text: value) }
            for child in description.children { properties[child.name] = child }
        }
    }

    package init?(_ source: ByteSource) { self.init(source.contents) }

    /// Returns a property's simple value, or the default one of a list of translations.
    package func text(_ namespace: Namespace, _ name: String) -> String? {
        let choices = items(namespace, name)
        let preferred = choices.first { $0.attributes.values.contains("x-default") }
        return preferred?.text.trimmed ?? choices.lazy.compactMap(\.text.trimmed).first
    }

    /// Returns the trimmed text of each item of a property.
    package func list(_ namespace: Namespace, _ name: String) -> [String] {
        items(namespace, name).compactMap(\.text.trimmed)
    }

    /// Returns the list items of a property, or the property itself when it has no children.
    func items(_ namespace: Namespace, _ name: String) -> [MarkupElement] {
        guard let property = properties[.init(namespace: namespace.rawValue, local: name)] else { return [] }
        return property.children.isEmpty ? [property] : property.descendants("li")
    }

    /// The size that a motion photo's directory gives for its movie.
    var motionClipLength: Int? {
        let item = items(.googleContainer, "Directory").first { $0.field("Semantic") == "MotionPhoto" }
        return item?.field("Length").flatMap { Int($0) }
    }

    package var camera: Camera {
        Camera(
            make: text(.tiff, "Make"), model: text(.tiff, "Model"),
            lens: text(.exifExtras, "LensModel") ?? text(.exifAuxiliary, "Lens"))
    }

    package var annotations: Annotations {
        // Of a keyword in a hierarchy, the last level is the keyword.
        let leaves =
            list(.lightroom, "hierarchicalSubject").compactMap { $0.split(separator: "|").last }
            + list(.digiKam, "TagsList").compactMap { $0.split(separator: "/").last }
        var annotations = Annotations(
            title: text(.dublinCore, "title"), caption: text(.dublinCore, "description"),
            keywords: list(.dublinCore, "subject") + leaves.map(String.init), rating: rating)
        annotations.people = people
        annotations.isPicked = isPicked
        return annotations
    }
}
