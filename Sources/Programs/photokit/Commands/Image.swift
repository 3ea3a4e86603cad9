import Photos
import PhotosManagement

extension Command {
    static let image = Command(
        name: "image", operands: "SELECTION", summary: "Write upright pictures of assets, never enlarged",
        details: """
            A PATH that ends in .jpg or .png is one picture. Any other is a folder, which gets <UUID>.jpg for each
            asset. JPEGs have quality 80, on white if transparent. A video gives its poster. The pictures have no
            metadata. No file that the library owns or indexes is ever replaced.

            Pictures are 8-bit sRGB. With --color p3, one whose source has more keeps Display P3, with its profile,
            and in a PNG 16 bits. With --color hdr, a JPEG also keeps its source's HDR light, as a gain map.
            """,
        options: Selection.options + [.size, .fill, .color, .original, .network, .output],
        example: "photokit image --album Trips/2025 --size 2048x2048 --output web"
    ) { arguments in
        let selection = try Selection(arguments, onlyReads: true).required()
        guard let size = try arguments.value(.size, form: "a size in pixels, such as 800x600", parseSize) else {
            throw UsageError("--size is missing")
        }
        guard let output = try arguments.value(.output, form: "a path", { $0.isEmpty ? nil : $0 }) else {
            throw UsageError("--output is missing")
        }
        let color = try arguments.value(.color, form: "srgb, p3 or hdr") { PictureColor(rawValue: $0.lowercased()) }
        guard color != .hdr || !output.lowercased().hasSuffix(".png") else {
            throw UsageError("--color hdr writes a JPEG, and \(output) is a PNG")
        }
        try arguments.withLibrary { library in
            let assets = try selection.fetch()
            let writer = PictureWriter(
                size: size, contentMode: arguments.has(.fill) ? .aspectFill : .aspectFit, color: color ?? .srgb,
                version: arguments.has(.original) ? .unadjusted : .current, allowsNetwork: arguments.has(.network),
                outputGuard: try OutputGuard(library: library))
            guard try namesOnePicture(output) else { return try writer.write(assets, intoFolder: output) }
            guard assets.count == 1 else {
                throw Failure("\(counted(assets.count, "asset")) selected, and \(output) can hold one: give a folder")
            }
            try writer.write(assets[0], to: output)
        }
    }
}

extension Option {
    fileprivate static let size = Option("size", "WxH", summary: "The box to fit, in pixels")
    fileprivate static let fill = Option("fill", summary: "Fill the box, cropping about the centre")
    fileprivate static let color = Option("color", "srgb|p3|hdr", summary: "How much colour and light to keep")
    fileprivate static let original = Option("original", summary: "Leave edits out")
    fileprivate static let output = Option(
        "output", "PATH", takesFile: true, summary: "A .jpg or .png file, or a folder")
}

private enum PictureColor: String {
    case srgb, p3, hdr
}

private func parseSize(_ text: String) -> CGSize? {
    let sides = text.lowercased().split(separator: "x", omittingEmptySubsequences: false).map { Int($0) ?? 0 }
    guard sides.count <= 2, sides.allSatisfy({ $0 > 0 }) else { return nil }
    return CGSize(width: sides[0], height: sides[sides.count - 1])
}

/// Whether the output path is one picture, and not a folder. Throws for a picture format that cannot be written.
private func namesOnePicture(_ path: String) throws -> Bool {
    var isFolder = ObjCBool(false)
    if path.hasSuffix("/")
        || (FileManager.default.fileExists(atPath: path, isDirectory: &isFolder) && isFolder.boolValue)
    {
        return false
    }
    let suffix = URL(fileURLWithPath: path).pathExtension.lowercased()
    if ["jpg", "jpeg", "png"].contains(suffix) { return true }
    guard UTType(filenameExtension: suffix)?.conforms(to: .image) != true else {
        throw UsageError("--output writes .jpg or .png, not .\(suffix)")
    }
    return false
}

private struct PictureWriter: Sendable {
    let size: CGSize
    let contentMode: PHImageContentMode
    let color: PictureColor
    let version: PHImageRequestOptionsVersion
    let allowsNetwork: Bool
    let outputGuard: OutputGuard

    private static let jpegQuality: CGFloat = 0.8

    func write(_ assets: PHFetchResult<PHAsset>, intoFolder folder: String) throws {
        try outputGuard.check(URL(fileURLWithPath: folder))
        do { try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true) } catch {
            throw Failure("cannot make the folder \(folder): \(error.localizedDescription)")
        }
        let failures = forEachInParallel(assets.count) { index in
            let asset = assets[index]
            guard asset.mediaType != .audio else {
                return Terminal.note("\(asset.filename.printable) is a sound: skipped")
            }
            try write(asset, to: "\(folder)/\(asset.localIdentifier.prefix { $0 != "/" }).jpg")
        }
        if failures > 0 { throw PartialFailure() }
    }

    func write(_ asset: PHAsset, to path: String) throws {
        let url = URL(fileURLWithPath: path)
        try outputGuard.check(url)
        let isPNG = path.lowercased().hasSuffix(".png")
        try replaceFile(at: url.path, with: picture(of: asset, asPNG: isPNG))
    }

    private func picture(of asset: PHAsset, asPNG: Bool) throws -> Data {
        let options = PHImageRequestOptions()
        options.resizeMode = .exact
        options.version = version
        options.preferHDR = color != .srgb
        options.targetHDRHeadroom = color == .hdr ? 0 : 1
        options.isNetworkAccessAllowed = allowsNetwork
        let manager = PHImageManager.default()
        do {
            guard asPNG else {
                return try manager.jpegData(
                    for: asset, targetSize: size, contentMode: contentMode, options: options,
                    compressionQuality: Self.jpegQuality)
            }
            let image = try manager.requestImageAndWait(
                for: asset, targetSize: size, contentMode: contentMode, options: options)
            guard let file = image.pngData() else { throw Failure("cannot encode \(asset.filename) as a PNG") }
            return file
        } catch let error as PHPhotosError {
            throw Failure("\(asset.localIdentifier.prefix(8)): \(error.localizedDescription.namingNetworkFlag)")
        }
    }

    /// Writes a file through a temporary one, so that no partial file is left. Foundation's atomic write would also
    /// sync each one, which a derived picture does not need.
    private func replaceFile(at path: String, with data: Data) throws {
        // A fresh name, so that the draft never writes through a link that is there.
        let draft = "\(path).\(UUID().uuidString.prefix(8)).part"
        var isWritten = false
        if let file = fopen(draft, "wbxe") {
            isWritten = data.withUnsafeBytes { fwrite($0.baseAddress!, 1, $0.count, file) } == data.count
            isWritten = fclose(file) == 0 && isWritten
        }
        guard !isWritten || rename(draft, path) != 0 else { return }
        let cause = String(cString: strerror(errno))
        unlink(draft)
        throw Failure("cannot write \(path): \(cause)")
    }
}
