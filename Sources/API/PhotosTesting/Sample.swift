import Photos
import PhotosCore
import PhotosImaging

/// Makes the files of one sample asset. Its picture has four quarters: red and green above, blue and yellow below.
struct Sample {
    let number: Int
    let size: CGSize
    let date: Date
    let location: CLLocation?

    private static let quarters = [UIColor.red, .green, .blue, .yellow]

    /// Draws and encodes the sample's picture.
    ///
    /// - Parameter turns: Moves the colours on by this many quarters, so that an edit looks different.
    func picture(as type: UTType = .jpeg, appleNote: [String: Any] = [:], turns: Int = 0) throws -> Data {
        let format = UIGraphicsImageRendererFormat()
        format.scale = 1
        format.opaque = true
        let half = CGSize(width: size.width / 2, height: size.height / 2)
        let image = UIGraphicsImageRenderer(size: size, format: format).image { canvas in
            for index in 0..<4 {
                Self.quarters[(index + turns) % 4].setFill()
                canvas.fill(
                    CGRect(
                        origin: CGPoint(x: half.width * CGFloat(index % 2), y: half.height * CGFloat(index / 2)),
                        size: half))
            }
        }
        let data = NSMutableData()
        guard let pixels = image.cgImage, let file = CGImageDestinationCreateWithData(data, type.identifier, 1, nil)
        else {
            throw PHPhotosError(.invalidResource, "cannot draw a sample of \(size.width) by \(size.height) pixels")
        }
        CGImageDestinationAddImage(file, pixels, properties(appleNote: appleNote) as CFDictionary)
        guard CGImageDestinationFinalize(file) else { throw PHPhotosError(.internalError, "cannot encode a sample") }
        return data as Data
    }

    /// An H.264 movie of the picture, made by the `ffmpeg` program.
    func movie(seconds: Double, frameRate: Int, contentIdentifier: String? = nil, in folder: FilePath) throws -> Data {
        let still = folder / "sample-\(number).jpg"
        let movie = folder / "sample-\(number).mov"
        try picture().write(to: still.url)
        let place = location.map { String(format: "%+08.4f%+09.4f/", $0.coordinate.latitude, $0.coordinate.longitude) }
        let keys = [
            "creationdate": String(clock.prefix(19)) + "Z", "software": software, "location.ISO6709": place,
            "content.identifier": contentIdentifier,
        ].compactMapValues { $0 }.flatMap { ["-metadata", "com.apple.quicktime.\($0)=\($1)"] }
        let input = [
            "ffmpeg", "-nostdin", "-v", "error", "-loop", "1", "-framerate", String(frameRate), "-i", "file:\(still)",
        ]
        let output = [
            "-t", String(seconds), "-c:v", "libx264", "-preset", "ultrafast", "-pix_fmt", "yuv420p", "-movflags",
            "use_metadata_tags",
        ]
        let process = Process()
        process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        process.arguments = input + output + keys + ["file:\(movie)"]
        try process.run()
        process.waitUntilExit()
        guard process.terminationStatus == 0 else {
            throw PHPhotosError(
                .internalError, "ffmpeg cannot make a sample video: it must be installed, and both sides must be even")
        }
        return try Data(contentsOf: movie.url)
    }

    private var software: String { "PhotosTesting sample \(number)" }
    private var clock: String { ClockTime(secondsSince1970: date.timeIntervalSince1970).description }

    private func properties(appleNote: [String: Any]) -> [String: Any] {
        let taken = String(clock.prefix(19)).replacing("-", with: ":").replacing("T", with: " ")
        var properties: [String: Any] = [
            kCGImagePropertyExifDictionary: [
                kCGImagePropertyExifDateTimeOriginal: taken, "OffsetTimeOriginal": "+00:00",
            ],
            kCGImagePropertyTIFFDictionary: ["Software": software],
        ]
        if !appleNote.isEmpty { properties[kCGImagePropertyMakerAppleDictionary] = appleNote }
        if let place = location?.coordinate {
            properties[kCGImagePropertyGPSDictionary] =
                [
                    "Latitude": abs(place.latitude), "LatitudeRef": place.latitude < 0 ? "S" : "N",
                    "Longitude": abs(place.longitude), "LongitudeRef": place.longitude < 0 ? "W" : "E",
                ] as [String: Any]
        }
        return properties
    }
}
