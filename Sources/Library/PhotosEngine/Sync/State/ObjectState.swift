import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// One field's value, and who set it when. Of two, the greater wins.
struct Register: Comparable, Sendable {
    let clock: Int
    let device: String
    /// JSON on one line.
    let value: Data

    static func < (left: Register, right: Register) -> Bool {
        // A copied library can repeat both a clock and a device.
        if (left.clock, left.device) == (right.clock, right.device) {
            return left.value.lexicographicallyPrecedes(right.value)
        }
        return (left.clock, left.device) < (right.clock, right.device)
    }

    /// A register with a null value and this one's clock, so that the next value that is set wins over this one.
    var cleared: Register { Register(clock: clock, device: "", value: Data("null".utf8)) }

    /// The clock to give a new value, set at `ownClock`, so that it wins over this one.
    func clockOfSuccessor(madeAt ownClock: Int) -> Int {
        let next = min(clock, .max - 1) + 1
        let isFarAhead = Date(hybridClock: clock) > Date(hybridClock: ownClock) + Sync.clockTolerance
        guard ownClock > 0, isFarAhead, clock < .max - 2 * Self.lap else { return max(ownClock, next) }
        // With `next`, two successors would tie. The time goes in the low bits, so that the later one still wins.
        let successor = clock / Self.lap * Self.lap + (ownClock >> 16) % Self.lap
        return successor > clock ? successor : successor + Self.lap
    }

    /// The size of the range of low bits that holds the time. It is more than the milliseconds from 1970 to 2100.
    private static let lap = 1 << 42

    /// Decodes the register's JSON value. Nil for JSON's null, and for a value of another shape.
    func decoded<Value: Decodable>(as type: Value.Type = Value.self) -> Value? {
        (try? JSON.decoder.decode(Value?.self, from: value)) ?? nil
    }
}

/// All that is known of one asset or collection.
///
/// States merge field by field, to the same result in any order, and the catalog's rows follow from them by fixed
/// rules. That is why devices converge. Kinds and fields that this version does not know are carried along.
struct ObjectState: Equatable, Sendable {
    let kind: String
    let uuid: String
    var registers: [Field: Register] = [:] { didSet { prepared = nil } }
    /// What was worked out ahead for an entry as it arrived. Nil once it has changed.
    var prepared: PreparedAsset?

    private static let tab = UInt8(ascii: "\t")

    init(kind: String, uuid: String) {
        self.kind = kind
        self.uuid = uuid
    }

    /// Reads the kind and the UUID, and then a field, a clock, a device and a value for each register.
    init(line: Data) throws {
        let cells = line.pieces(separatedBy: Self.tab)
        let damage = StoreError(.corrupt, "an entry cannot be read")
        guard cells.count % 4 == 2, cells[1].text.isUUID else { throw damage }
        kind = cells[0].text
        uuid = cells[1].text
        for start in stride(from: 2, to: cells.count, by: 4) {
            guard let clock = Int(cells[start + 1].text), clock >= 0 else { throw damage }
            registers[Field(stored: cells[start].text)] = Register(
                clock: clock, device: cells[start + 2].text, value: cells[start + 3])
        }
    }

    static func == (left: ObjectState, right: ObjectState) -> Bool {
        left.uuid == right.uuid && left.kind == right.kind && left.registers == right.registers
    }

    var line: Data {
        if let prepared { return prepared.line }
        var line = Data("\(kind)\t\(uuid)".utf8)
        for (field, register) in registers.sorted(by: { $0.key < $1.key }) {
            line.append(Data("\t\(field)\t\(register.clock)\t\(register.device)\t".utf8))
            line.append(register.value)
        }
        return line
    }

    subscript<Value: Decodable>(field: Field, as type: Value.Type = Value.self) -> Value? {
        registers[field]?.decoded()
    }

    /// Returns the registers of a family, by their keys.
    func family(_ family: Field.Family) -> [(name: String, register: Register)] {
        if let prepared, !prepared.families.contains(family) { return [] }
        return registers.compactMap { field, register in field.key(in: family).map { ($0, register) } }.sorted {
            $0.0 < $1.0
        }
    }

    /// Sets a field. The new value wins over the one that it replaces, even if that came from a clock that runs ahead.
    mutating func set(_ field: Field, to value: some Encodable, clock: Int = 0, by device: String) throws {
        let clock = registers[field]?.clockOfSuccessor(madeAt: clock) ?? clock
        registers[field] = Register(clock: clock, device: device, value: try JSON.encoder.encode(value))
    }

    /// Takes in another state's registers, keeping the greater one for each field.
    mutating func merge(_ other: ObjectState) {
        if registers.isEmpty, (kind, uuid) == (other.kind, other.uuid) {
            self = other
        } else {
            registers.merge(other.registers, uniquingKeysWith: max)
        }
    }
}

enum JSON {
    static let decoder = JSONDecoder()
    static let encoder = {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        return encoder
    }()
}

extension Transaction {
    func save(_ state: ObjectState, isUnsent: Bool) throws {
        try saveSyncState(state.line, kind: state.kind, uuid: state.uuid, isUnsent: isUnsent)
        try notePrunables(of: state)
    }
}

extension CatalogReader {
    /// Whether some device that shares the remote has ever given an asset an edit, even one that was reverted since.
    package func hasSyncedEdit(_ asset: AssetRecord) throws -> Bool {
        try state(kind: SyncObject.assetKind, uuid: asset.uuid)?.registers[Field.edit] != nil
    }

    /// Returns an object's stored state, decoded. Nil when there is none.
    func state(kind: String, uuid: String) throws -> ObjectState? {
        try syncState(kind: kind, uuid: uuid).map(ObjectState.init(line:))
    }
}
