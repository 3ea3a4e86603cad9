import Foundation
import PhotosCore
import PhotosImaging

/// Reads weights from a file in the safetensors format: a length, a list in JSON, and then the numbers.
///
/// It trusts the file, so its hash must have been checked.
struct TensorFile {
    private struct Entry: Decodable {
        /// Both are missing from the one entry that is not a tensor.
        let shape: [Int]?
        let dataOffsets: [Int]?

        enum CodingKeys: String, CodingKey {
            case shape
            case dataOffsets = "data_offsets"
        }
    }

    private let file: File
    private let entries: [String: Entry]
    private let numbersStart: Int

    init(_ file: File) throws {
        let listLength = try file.read(count: 8, at: 0).withUnsafeBytes { $0.loadUnaligned(as: Int.self) }
        self.file = file
        entries = try JSONDecoder().decode([String: Entry].self, from: Data(file.read(count: listLength, at: 8)))
        numbersStart = 8 + listLength
    }

    func shape(of name: String) throws -> [Int] { try place(of: name).shape }

    /// Reads a tensor, or some of the rows of its first dimension.
    func tensor(_ name: String, rows: Range<Int>? = nil) throws -> Tensor {
        let (shape, offset) = try place(of: name)
        let rows = rows ?? 0..<shape[0]
        let rowLength = shape.dropFirst().reduce(1, *)
        var values = [Float](repeating: 0, count: rows.count * rowLength)
        let start = offset + rows.lowerBound * rowLength * MemoryLayout<Float>.size
        _ = try values.withUnsafeMutableBytes { try file.read(into: $0, at: start) }
        return Tensor(shape: [rows.count] + shape.dropFirst(), values: values)
    }

    private func place(of name: String) throws -> (shape: [Int], offset: Int) {
        guard let shape = entries[name]?.shape, let offset = entries[name]?.dataOffsets?.first else {
            throw PhotoError(.invalidResource, "\(file.path) has no tensor named \(name)")
        }
        return (shape, numbersStart + offset)
    }
}
