internal import CPhotosVectors
import Foundation

/// Vectors of 8-bit numbers and of one length, side by side in memory. It belongs to one thread at a time.
///
/// It grows with `realloc`, which moves a large block without copying it. An array would need twice the memory then.
final class VectorMatrix {
    let length: Int
    private(set) var count = 0
    private var capacity = 256
    private var numbers: UnsafeMutablePointer<Int8>

    /// More rows than this are worth sharing among the cores.
    private static let rowsInShare = 8192

    /// - Parameter length: A multiple of 32.
    init(length: Int) {
        self.length = length
        numbers = malloc(capacity * length).assumingMemoryBound(to: Int8.self)
    }

    deinit { free(numbers) }

    /// A row, which can be written. It is valid until the next one is appended.
    subscript(row: Int) -> UnsafeMutableBufferPointer<Int8> {
        precondition((0..<count).contains(row))
        return UnsafeMutableBufferPointer(start: numbers + row * length, count: length)
    }

    /// Adds a row. If there are too few bytes, the rest is zero.
    func append(_ bytes: UnsafeRawBufferPointer) {
        if count == capacity {
            capacity *= 2
            numbers = realloc(numbers, capacity * length).assumingMemoryBound(to: Int8.self)
        }
        count += 1
        let row = UnsafeMutableRawBufferPointer(self[count - 1])
        if bytes.count < length { row.initializeMemory(as: UInt8.self, repeating: 0) }
        row.copyMemory(from: UnsafeRawBufferPointer(rebasing: bytes.prefix(length)))
    }

    /// The dot product of a query with each of some rows.
    func products(of query: [Int16], with rows: [Int32]) -> [Int32] {
        precondition(query.count == length)
        guard !rows.isEmpty else { return [] }
        return [Int32](unsafeUninitializedCapacity: rows.count) { products, filled in
            guard let start = products.baseAddress else { return }
            defer { filled = rows.count }
            guard rows.count > Self.rowsInShare else {
                return photos_dot_products(query, numbers, length, rows, rows.count, start)
            }
            // Each share writes its own part of the products, and only reads the rest.
            nonisolated(unsafe) let shared = (numbers: numbers, products: start)
            DispatchQueue.concurrentPerform(iterations: (rows.count - 1) / Self.rowsInShare + 1) { share in
                let first = share * Self.rowsInShare
                let part = Array(rows[first...].prefix(Self.rowsInShare))
                photos_dot_products(query, shared.numbers, query.count, part, part.count, shared.products + first)
            }
        }
    }

    /// A row's dot product with itself.
    func squaredLength(of row: Int) -> Float { Float(self[row].reduce(Int32(0)) { $0 &+ Int32($1) &* Int32($1) }) }
}
