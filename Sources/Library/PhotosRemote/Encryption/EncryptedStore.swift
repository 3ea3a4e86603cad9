import Foundation
import PhotosCore

/// Keeps each object in another store as a file of age, under an encrypted name.
///
/// Sizes, ranges and keys are those of the plain objects. It detects any change to an object, but not that one has
/// taken another's place: the reader checks that an object is the one that its key names.
package struct EncryptedStore: ObjectStore {
    /// Of a file with one X25519 recipient, as this store and age itself write it.
    private static let headerByteCount = 184

    private let base: any ObjectStore
    private let identity: AgeIdentity
    private let names: EncryptedNames

    package init(_ base: any ObjectStore, identity: AgeIdentity) throws {
        self.base = base
        self.identity = identity
        names = try EncryptedNames(identity: identity)
    }

    package var description: String { base.description }

    /// Returns the name that an object has in the underlying store.
    package func storedName(of key: ObjectKey) throws -> ObjectKey { try names.name(of: key) }

    package func put(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws {
        _ = try putReturningTag(body, at: key, progress: progress)
    }

    package func putReturningTag(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws
        -> String?
    {
        var encrypted = try AgeEncryption(of: body, to: identity).body()
        encrypted.storageClass = body.storageClass
        return try base.putReturningTag(encrypted, at: names.name(of: key)) {
            try progress(Self.plainByteCount(of: $0))
        }
    }

    package func get(_ key: ObjectKey, range: Range<Int>?, receive: (UnsafeRawBufferPointer) throws -> Void) throws {
        let name = try names.name(of: key)
        let range = range ?? 0..<Int.max
        let firstChunk = range.lowerBound / AgeChunk.size
        let decryption = AgeDecryption(key: identity)
        var position = firstChunk * AgeChunk.size
        /// Passes on the part of a chunk that lies in the range.
        func deliver(_ chunk: UnsafeRawBufferPointer) throws {
            let wanted = range.clamped(to: position..<position + chunk.count)
            let part = chunk.dropFirst(wanted.lowerBound - position).prefix(wanted.count)
            position += chunk.count
            do { if !part.isEmpty { try receive(UnsafeRawBufferPointer(rebasing: part)) } } catch {
                throw Interruption.byReceiver(error)
            }
        }
        do {
            let start = firstChunk == 0 ? 0 : try skip(decryption, toChunk: firstChunk, of: name)
            try base.get(name, range: start == 0 ? nil : start..<Int.max) { bytes in
                try decryption.take(bytes, receive: deliver)
                if position >= range.upperBound { throw Interruption.rangeIsComplete }
            }
            try decryption.finish(receive: deliver)
        } catch let interruption as Interruption {
            if case .byReceiver(let error) = interruption { throw error }
        } catch let error as StoreError where error.kind == .corrupt {
            throw StoreError(.corrupt, "\(name) in \(self) is damaged: \(error)")
        }
    }

    package func size(of key: ObjectKey) throws -> Int? {
        try base.size(of: names.name(of: key)).map(Self.plainByteCount)
    }

    package func list(prefix: String, after: String?, limit: Int) throws -> ObjectPage {
        let page = try base.list(prefix: names.namePrefix(forKeys: prefix), after: after, limit: limit)
        let objects = page.objects.compactMap { object -> (key: ObjectKey, byteCount: Int)? in
            guard let key = names.key(named: object.key), key.description.hasPrefix(prefix) else { return nil }
            return (key, Self.plainByteCount(of: object.byteCount))
        }
        return ObjectPage(objects: objects, next: page.next)
    }

    package func delete(_ key: ObjectKey) throws { try base.delete(names.name(of: key)) }

    package func entityTag(of key: ObjectKey) throws -> String? { try base.entityTag(of: names.name(of: key)) }

    package func restore(_ key: ObjectKey) throws { try base.restore(names.name(of: key)) }

    package func discardUnfinishedUploads(where isAbandoned: (ObjectKey, Date) -> Bool) throws {
        try base.discardUnfinishedUploads { name, date in names.key(named: name).map { isAbandoned($0, date) } ?? false
        }
    }

    /// Ends a read early. The receiver's own errors travel in it, so that they are not taken for damage.
    private enum Interruption: Error {
        case rangeIsComplete
        case byReceiver(any Error)
    }

    /// Reads an object's header, and returns the offset at which one of its chunks starts.
    private func skip(_ decryption: AgeDecryption, toChunk index: Int, of name: ObjectKey) throws -> Int {
        try base.get(name, range: 0..<AgeHeader.sizeLimit) { try decryption.take($0) { _ in } }
        guard let headerByteCount = decryption.headerByteCount else {
            throw StoreError(.corrupt, "it does not start as a file of age does")
        }
        decryption.skip(toChunk: index)
        return headerByteCount + index * AgeChunk.sealedSize
    }

    private static func plainByteCount(of storedByteCount: Int) -> Int {
        AgeChunk.plainByteCount(ofPayload: max(0, storedByteCount - headerByteCount))
    }
}
