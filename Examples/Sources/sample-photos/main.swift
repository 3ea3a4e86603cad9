// Draws landscapes of three outings and saves them as a camera would, with dates and places:
// sample-photos FOLDER [SHOTS OF EACH]
import Photos

struct Outing {
    let day: String
    let latitude: Double
    let longitude: Double
    let sky: [Double]
    let land: [Double]
}

let outings = [
    Outing(day: "2025:04:12", latitude: 35.01, longitude: 135.77, sky: [0.98, 0.72, 0.78], land: [0.25, 0.45, 0.33]),
    Outing(day: "2025:07:03", latitude: 38.71, longitude: -9.14, sky: [0.30, 0.62, 0.93], land: [0.72, 0.52, 0.28]),
    Outing(day: "2025:10:19", latitude: 60.39, longitude: 5.32, sky: [0.96, 0.58, 0.28], land: [0.16, 0.22, 0.38]),
]

func mix(_ first: [Double], _ second: [Double], _ amount: Double) -> UIColor {
    let parts = zip(first, second).map { CGFloat($0 + ($1 - $0) * amount) }
    return UIColor(red: parts[0], green: parts[1], blue: parts[2], alpha: 1)
}

/// A sky, a sun and four ridges, out of rectangles.
func landscape(_ outing: Outing, shot: Int) -> UIImage {
    let (width, height) = shot % 3 == 2 ? (900.0, 1200.0) : (1200.0, 900.0)
    let sky = zip(outing.sky, [0.0, 2, 4]).map { min(1, $0 + 0.16 * sin(Double(shot) * 1.1 + $1) - 0.05) }
    let format = UIGraphicsImageRendererFormat()
    format.scale = 1
    format.opaque = true
    return UIGraphicsImageRenderer(size: CGSize(width: width, height: height), format: format).image { canvas in
        for y in stride(from: 0, to: height, by: 4) {
            mix(sky, [1, 0.96, 0.86], y / height * 1.2).setFill()
            canvas.fill(CGRect(x: 0, y: y, width: width, height: 4))
        }
        UIColor(red: 1, green: 0.98, blue: 0.85, alpha: 1).setFill()
        let sunX = width * (0.25 + 0.16 * Double(shot % 4))
        let sunY = height * 0.27
        let radius = 70.0
        for y in stride(from: -radius, to: radius, by: 1) {
            let half = (radius * radius - y * y).squareRoot()
            canvas.fill(CGRect(x: sunX - half, y: sunY + y, width: 2 * half, height: 1))
        }
        for ridge in [1.0, 2, 3, 4] {
            mix(sky, outing.land, 0.2 + ridge / 5).setFill()
            let phase = ridge * 2.3 + Double(shot) * 1.7 + outing.latitude
            for x in stride(from: 0, to: width, by: 2) {
                let top = height * (0.35 + 0.11 * ridge) + 55 * sin(x / 170 + phase) + 18 * sin(x / 47 + 2 * phase)
                canvas.fill(CGRect(x: x, y: top, width: 2, height: height - top))
            }
        }
    }
}

func save(_ image: UIImage, to url: URL, outing: Outing, shot: Int) -> Bool {
    guard let pixels = image.cgImage,
        let file = CGImageDestinationCreateWithURL(url as CFURL, UTType.jpeg.identifier as CFString, 1, nil)
    else { return false }
    let time = String(format: "%02d:%02d:00", 10 + shot / 2, 20 + shot % 2 * 30)
    let properties: [CFString: Any] = [
        kCGImagePropertyExifDictionary: [kCGImagePropertyExifDateTimeOriginal: "\(outing.day) \(time)"],
        kCGImagePropertyGPSDictionary: [
            kCGImagePropertyGPSLatitude: outing.latitude, kCGImagePropertyGPSLatitudeRef: "N",
            kCGImagePropertyGPSLongitude: abs(outing.longitude),
            kCGImagePropertyGPSLongitudeRef: outing.longitude < 0 ? "W" : "E",
        ] as [CFString: Any],
    ]
    CGImageDestinationAddImage(file, pixels, properties as CFDictionary)
    return CGImageDestinationFinalize(file)
}

let words = CommandLine.arguments
guard let shots = words.count == 2 ? 4 : words.count == 3 ? Int(words[2]) : nil, (1...24).contains(shots) else {
    FileHandle.standardError.write(Data("usage: sample-photos FOLDER [SHOTS, 1 to 24]\n".utf8))
    exit(2)
}
let folder = URL(fileURLWithPath: words[1])
try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
for (number, outing) in outings.enumerated() {
    for shot in 0..<shots {
        let url = folder.appendingPathComponent("IMG_\(1001 + shots * number + shot).JPG")
        guard save(landscape(outing, shot: shot), to: url, outing: outing, shot: shot) else {
            FileHandle.standardError.write(Data("sample-photos: cannot write \(url.path)\n".utf8))
            exit(1)
        }
    }
}
