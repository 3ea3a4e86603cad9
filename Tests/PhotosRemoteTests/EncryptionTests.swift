import Foundation
import PhotosCore
import PhotosRemote
import PhotosTestSupport
import Testing

/// The encrypted store, checked against the `age` program.
@Suite struct EncryptionTests {
    /// Around the chunk's size, and past the size that is encrypted in memory.
    static let sizes = [0, 1, 65_535, 65_536, 65_537, 131_072, 200_000, (8 << 20) + 5]

    let scratch: Scratch
    let identity: AgeIdentity
    let raw: FolderStore
    let store: EncryptedStore
    let key: ObjectKey
    let identityFile: String

    init() throws {
        scratch = try Scratch()
        identity = try AgeIdentity()
        try FileSystem().makeFolder(scratch.path / "remote")
        raw = try FolderStore(root: scratch.path / "remote")
        store = try EncryptedStore(raw, identity: identity)
        key = try ObjectKey("blobs/ab/abcdef.device-1")
        identityFile = try scratch.write("identity", Data(identity.secretText.utf8)).path
    }

    private var storedFile: URL { get throws { try scratch.url("remote/\(store.storedName(of: key))") } }

    private func read(_ range: Range<Int>?) throws -> Data {
        var bytes = Data()
        try store.get(key, range: range) { bytes.append(contentsOf: $0) }
        return bytes
    }

    @Test(arguments: sizes) func ageReadsWhatWeWriteAndWeReadWhatItWrites(size: Int) throws {
        let bytes = noise(size)
        try store.put(bytes, at: key)
        #expect(try Tool.run("age", ["--decrypt", "-i", identityFile, storedFile.path]).output == bytes)
        #expect(try store.size(of: key) == size && store.objects(prefix: "blobs/").map(\.byteCount) == [size])

        let other = Data(bytes.reversed())
        let theirs = try Tool.run("age", ["--encrypt", "-i", identityFile, scratch.write("plain", other).path]).output
        try raw.put(theirs, at: store.storedName(of: key))
        #expect(try read(nil) == other && store.size(of: key) == size)
    }

    @Test func aFileForSeveralRecipientsIsReadInRanges() throws {
        let stranger = try scratch.write("stranger", Tool.run("age-keygen", []).output)
        #expect(try AgeIdentity(text: String(contentsOf: stranger, encoding: .utf8)) != nil)
        let bytes = noise(200_000)
        let plain = try scratch.write("plain", bytes).path
        let theirs = try Tool.run("age", ["--encrypt", "-i", stranger.path, "-i", identityFile, plain]).output
        try raw.put(theirs, at: store.storedName(of: key))
        #expect(try read(140_000..<Int.max) == bytes[140_000...])
    }

    @Test(arguments: [131_072, 200_000]) func anyRangeIsRead(size: Int) throws {
        let bytes = noise(size)
        try store.put(bytes, at: key)
        let offsets = [0, 1, 65_535, 65_536, 65_537, 131_071, 131_072, size, 300_000]
        for start in offsets {
            for end in offsets + [.max] where end >= start {
                #expect(try read(start..<end) == bytes[(start..<end).clamped(to: bytes.indices)], "\(start)..<\(end)")
            }
        }
    }

    @Test func anyChangeIsDetectedAndNoWrongByteIsPassedOn() throws {
        let bytes = noise(140_000)
        try store.put(bytes, at: key)
        let sound = try Data(contentsOf: storedFile)
        let header = 184
        let chunk = 65_552
        var variants = (Array(0..<header + 2) + [header + chunk, sound.count - 1]).map { offset in
            var altered = sound
            altered[offset] ^= 1
            return altered
        }
        variants += [0, 100, header, header + chunk, header + 2 * chunk, sound.count - 1].map { sound.prefix($0) }
        variants.append(sound + [0])
        let swapped = sound[header + chunk..<header + 2 * chunk] + sound[header..<header + chunk]
        variants.append(sound.prefix(header) + swapped + sound[(header + 2 * chunk)...])
        for variant in variants {
            try variant.write(to: storedFile)
            var received = Data()
            let error = #expect(throws: StoreError.self) {
                try store.get(key, range: nil) { received.append(contentsOf: $0) }
            }
            #expect(error?.kind == .corrupt && bytes.starts(with: received))
        }
    }

    @Test func aLargeFileThatChangesWhileItIsSentIsRefused() throws {
        let bytes = noise(9 << 20)
        let url = try scratch.write("large", bytes)
        let body = try ObjectBody(FileSystem().open(FilePath(url)), byteCount: bytes.count, hash: SHA256.hash(bytes))
        let writer = try FileSystem().openOrCreate(FilePath(url))
        let error = #expect(throws: StoreError.self) {
            try store.put(body, at: key) { _ in try writer.write([~bytes[8 << 20]], at: 8 << 20) }
        }
        #expect(error?.description.contains("no longer has the checksum") == true)
        #expect(try raw.keys(prefix: "").isEmpty)
    }

    @Test func namesShowOnlyTheirFolderAndCannotBeMadeUp() throws {
        let keys = try ["blobs/ab/abcdef.one", "blobs/ab/abcdef.two", "blobs/ab/abcdee.one", "log/abcdef/1"].map {
            try ObjectKey($0)
        }
        for key in keys { try store.put(Data(), at: key) }
        let names = try raw.keys(prefix: "").map(\.description)
        #expect(names.count == 4 && !names.contains { $0.contains("abcde") })
        #expect(try Set(store.keys(prefix: "blobs/ab/abcdef.")) == Set(keys.prefix(2)))
        #expect(try store.keys(prefix: "log/abc") == [keys[3]] && store.keys(prefix: "log/b") == [])

        try raw.put(Data(), at: ObjectKey(names[0].replacing("blobs/", with: "log/")))
        try raw.put(Data(), at: ObjectKey(names[0] + "q"))
        try EncryptedStore(raw, identity: AgeIdentity()).put(Data(), at: keys[0])
        #expect(try store.keys(prefix: "").count == 4)
    }

    @Test func aPassphraseLocksTheIdentityHoweverItsAccentsAreSpelt() throws {
        let locked = try identity.locked(with: "cafe\u{301} noir", workFactor: 4)
        for spelling in ["cafe\u{301} noir", "caf\u{E9} noir"] {
            #expect(try AgeIdentity(unlocking: locked, with: spelling).secretText == identity.secretText)
        }
        #expect(throws: StoreError(.refused, "the passphrase is wrong")) {
            try AgeIdentity(unlocking: locked, with: "cafe noir")
        }
        let costly = try #require(String(data: locked, encoding: .isoLatin1)).replacing(" 4\n", with: " 40\n")
        let error = #expect(throws: StoreError.self) {
            try AgeIdentity(unlocking: #require(costly.data(using: .isoLatin1)), with: "cafe noir")
        }
        #expect(error?.kind == .corrupt)
    }

    /// `age` takes a passphrase only from a terminal, which `script` gives it.
    @Test func ageAndWeAgreeOnPassphrases() throws {
        func age(_ arguments: String, typing lines: String) throws {
            let command = "printf '\(lines)' | script -qec 'age \(arguments)' /dev/null"
            try Tool.run("sh", ["-c", "cd '\(scratch.path)' && \(command)"])
        }
        try scratch.write("ours.age", identity.locked(with: "open sesame", workFactor: 4))
        try age("--decrypt -o unlocked ours.age", typing: "open sesame\\n")
        #expect(try String(contentsOf: scratch.url("unlocked"), encoding: .utf8) == identity.secretText + "\n")
        try age("--passphrase -o theirs.age identity", typing: "open sesame\\nopen sesame\\n")
        let theirs = try AgeIdentity(unlocking: Data(contentsOf: scratch.url("theirs.age")), with: "open sesame")
        #expect(theirs.secretText == identity.secretText)
    }

    @Test func aKeyIsReadAsPeopleTypeItAndIsNeverPrinted() throws {
        let text = identity.secretText
        for typed in [text.lowercased(), " \(text.prefix(30)) \(text.dropFirst(30))\r\n", "# mine\n\(text)\n"] {
            #expect(try AgeIdentity(text: typed)?.secretText == text)
        }
        #expect(try AgeIdentity(text: text.dropLast() + (text.last == "Q" ? "P" : "Q")) == nil)
        var dumped = "\(identity)"
        dump(identity, to: &dumped)
        #expect(dumped == "an age identity- an age identity\n")
    }
}
