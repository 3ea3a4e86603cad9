import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// The form of every object that sync writes: a line with the SHA-256 of the rest, a line of JSON, and a body.
struct Document<Header: Codable & Sendable>: Sendable {
    let header: Header
    let body: Data
    let checksum: String
    let bytes: Data

    private static var newline: UInt8 { UInt8(ascii: "\n") }

    init(_ header: Header, body: Data) throws {
        let rest = try JSON.encoder.encode(header) + [Self.newline] + body
        self.header = header
        self.body = body
        checksum = try SHA256.hash(rest).description
        bytes = Data(checksum.utf8) + [Self.newline] + rest
    }

    init(_ header: Header, entries: [Data]) throws {
        var body = Data()
        for entry in entries { body.append(entry + [Self.newline]) }
        try self.init(header, body: body)
    }

    init(bytes: Data) throws {
        guard let first = bytes.firstIndex(of: Self.newline), case let rest = bytes[(first + 1)...],
            try SHA256.hash(rest).description == bytes[..<first].text
        else { throw StoreError(.corrupt, "its checksum is wrong") }
        guard let second = rest.firstIndex(of: Self.newline),
            let header = try? JSON.decoder.decode(Header.self, from: rest[..<second])
        else { throw StoreError(.corrupt, "its header cannot be read") }
        self.header = header
        body = Data(rest[(second + 1)...])
        checksum = bytes[..<first].text
        self.bytes = bytes
    }

    var lines: ArraySlice<Data> { body.pieces(separatedBy: Self.newline).dropLast() }

    /// Parses each line of the body as an object's state.
    func entries() throws -> [ObjectState] { try lines.map(ObjectState.init(line:)) }

    /// Downloads a document and passes it to `use`. An error about damage names the object.
    static func read<Result>(_ key: ObjectKey, from store: any ObjectStore, _ use: (Document) throws -> Result) throws
        -> Result
    {
        let bytes = try store.data(at: key, limit: RemoteLayout.sizeLimit)
        do { return try use(Document(bytes: bytes)) } catch let error as StoreError {
            throw StoreError(.corrupt, "\(key) in \(store) is damaged: \(error)")
        }
    }

    /// Downloads only as much of a document as holds its header, so its checksum is not checked. Nil if it is damaged.
    static func uncheckedHeader(at key: ObjectKey, in store: any ObjectStore) throws -> Header? {
        var start = Data()
        var newlines = 0
        do {
            try store.getOrRestore(key, range: nil) { chunk in
                start.append(contentsOf: chunk)
                newlines += chunk.count { $0 == newline }
                if newlines >= 2 || start.count > RemoteLayout.sizeLimit { throw CancellationError() }
            }
        } catch is CancellationError {
            // The rest is the body.
        } catch let error as StoreError where error.kind == .corrupt {
            return nil
        }
        return start.pieces(separatedBy: newline).dropFirst().first.flatMap {
            try? JSON.decoder.decode(Header.self, from: $0)
        }
    }

    /// Throws that the document is corrupt, unless `isExpected` says that its content matches its name.
    func require(_ isExpected: Bool) throws {
        guard isExpected else { throw StoreError(.corrupt, "it is not the object of that name") }
    }
}

struct SegmentHeader: Codable, Sendable {
    var device: String
    var number: Int
    /// The checksum of the device's segment before this one.
    var previous: String
    /// How far the author had read the log of each other device.
    var seen: [String: Int]
    /// By the author's clock.
    var date: Date
    var clock: Int
}

typealias Segment = Document<SegmentHeader>

extension Segment {
    var cursor: SyncCursor { SyncCursor(number: header.number, checksum: checksum) }
}

/// Every object's state as of some point in each log.
struct SnapshotHeader: Codable, Sendable {
    /// Nil in format 1.
    var name: String?
    var cursors: [String: SyncCursor]
    /// The checksums of the documents that hold the entries.
    var parts: [String]
}

struct SnapshotPartHeader: Codable, Sendable {}

extension StoreError {
    /// Whether the fault lies with one object, so that work on others can go on.
    var isAboutOneObject: Bool { kind == .corrupt || kind == .missing || kind == .archived }
}
