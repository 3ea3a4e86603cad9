import Foundation
import PhotosCore
import PhotosImaging

/// A line of text in a picture.
package struct RecognizedLine: Sendable {
    package let text: String
    /// From 0 to 1.
    package let confidence: Float
    /// In fractions of the picture, from the top left clockwise as the text is read.
    package let corners: [Point]
}

/// Reads the text in pictures with PP-OCR: one network finds the lines, and another spells each. It belongs to one
/// thread at a time.
package final class TextModel {
    static let detectorName = "detector.onnx"
    static let readerName = "reader.onnx"

    /// The detector's time and memory grow with the pixels, so a picture is brought to about this many.
    private static let detectedPixels: Float = 1_000_000
    private static let greatestEnlargement: Float = 1.5
    /// The sides of the detector's input must be multiples of this.
    private static let sideStep = 32
    private static let lineHeight = 48
    private static let longestLine = 3200
    private static let mostLines = 300
    /// Leaves and bricks are spelled as letters too, but with little confidence.
    private static let leastConfidence: Float = 0.7
    /// A line that reads worse than this is also tried upside down.
    private static let goodConfidence: Float = 0.9

    private let worker: InferenceWorker
    /// What each of the reader's outputs stands for. The first is the blank between two letters.
    private let alphabet: [String]

    package init(in models: ModelFolder) throws {
        let reader = try models.open(Self.readerName, of: .text)
        worker = try InferenceWorker(networks: [models.open(Self.detectorName, of: .text), reader])
        alphabet = [""] + Self.characters(inNetwork: Array(try reader.readAll())) + [" "]
    }

    /// The lines in an upright picture, in the order of reading.
    package func lines(in picture: PixelBuffer) throws -> [RecognizedLine] {
        let picture = try picture.flattenedOnWhite()
        let largest = try boxes(in: picture).sorted { $0.length * $0.height > $1.length * $1.height }
        return try Self.inReadingOrder(Array(largest.prefix(Self.mostLines))).compactMap { box in
            var line = try read(box, in: picture)
            if line.confidence < Self.goodConfidence {
                let turned = try read(box.upsideDown, in: picture)
                if turned.confidence > max(line.confidence, Self.goodConfidence) { line = turned }
            }
            let isWord = line.text.count > 1 || line.text.unicodeScalars.first?.properties.isIdeographic == true
            return isWord && line.confidence >= Self.leastConfidence ? line : nil
        }
    }

    private func boxes(in picture: PixelBuffer) throws -> [TextBox] {
        let sides = Point(picture.size)
        let scale = min((Self.detectedPixels / (sides.x * sides.y)).squareRoot(), Self.greatestEnlargement)
        let scaled = PixelSize(width: max(1, Int(sides.x * scale)), height: max(1, Int(sides.y * scale)))
        let padded = PixelSize(width: Self.roundedUp(scaled.width), height: Self.roundedUp(scaled.height))
        let map = try worker.run(0, on: Tensor(picture.resized(to: scaled), as: .centredBGR, paddedTo: padded))[0]
        return TextBox.all(in: map.values, size: padded).map { $0.scaled(by: 1 / scale) }
    }

    private func read(_ box: TextBox, in picture: PixelBuffer) throws -> RecognizedLine {
        let scale = box.height / Float(Self.lineHeight)
        let width = min(max(1, Int(box.length / scale)), Self.longestLine)
        let strip = try picture.cutout(
            PixelSize(width: width, height: Self.lineHeight), corner: box.corners[0], step: box.direction * scale)
        let padded = PixelSize(width: Self.roundedUp(width + Self.sideStep), height: Self.lineHeight)
        let output = try worker.run(1, on: Tensor(strip, as: .centredBGR, paddedTo: padded))[0]
        let (text, confidence) = Self.spell(output.values, alphabet: alphabet)
        return RecognizedLine(text: text, confidence: confidence, corners: box.corners.map { $0 / Point(picture.size) })
    }

    /// Takes the likeliest character of each slice of a line, and drops the repeats and the blanks.
    static func spell(_ likelihoods: [Float], alphabet: [String]) -> (text: String, confidence: Float) {
        var text = ""
        var confidences: [Float] = []
        var previous = 0
        for start in stride(from: 0, through: likelihoods.count - alphabet.count, by: alphabet.count) {
            var best = 0
            for character in alphabet.indices where likelihoods[start + character] > likelihoods[start + best] {
                best = character
            }
            if best != previous, best != 0 {
                text += alphabet[best]
                confidences.append(likelihoods[start + best])
            }
            previous = best
        }
        return (text.trimmingCharacters(in: .whitespaces), confidences.reduce(0, +) / Float(max(1, confidences.count)))
    }

    /// Sorts boxes into rows from the top, and each row from the left.
    private static func inReadingOrder(_ boxes: [TextBox]) -> [TextBox] {
        var rows: [[TextBox]] = []
        for box in boxes.sorted(by: { $0.centre.y < $1.centre.y }) {
            if let first = rows.last?.first, box.centre.y - first.centre.y < min(box.height, first.height) / 2 {
                rows[rows.count - 1].append(box)
            } else {
                rows.append([box])
            }
        }
        return rows.flatMap { row in row.sorted { $0.centre.x < $1.centre.x } }
    }

    private static func roundedUp(_ side: Int) -> Int { (side + sideStep - 1) / sideStep * sideStep }

    /// The characters that a network knows. Its file has them one to a line, under the key `character` of its metadata.
    private static func characters(inNetwork file: [UInt8]) -> [String] {
        let metadataField = 14
        for entry in ProtobufFields(file[...]) where entry.number == metadataField {
            let keyAndValue = ProtobufFields(entry.bytes).map(\.bytes)
            guard keyAndValue.count == 2, keyAndValue[0].elementsEqual("character".utf8) else { continue }
            return keyAndValue[1].split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
        }
        return []
    }
}
