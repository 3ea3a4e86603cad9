internal import CPhotosSystem
import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Watches folders through inotify. Where that fails, as when its limits are reached, there are simply no events.
final class FolderEvents: Sendable {
    private struct Entry: Hashable {
        let watch: Int32
        let name: FilePath
    }

    private struct State {
        var watches: [FilePath: Int32] = [:]
        /// The files that have been written and not closed, with the time of the last write.
        var unclosed: [Entry: DispatchTime] = [:]
        var hasEvents = false
    }

    private let files: FileSystem
    private let stream: File?
    private let state = Locked(State())

    private static let mask = UInt32(
        IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO)
    /// A file counts as closed this long after its last write, since some changes, such as a new length, are never
    /// followed by a close.
    private static let stallSeconds = 120.0

    init(files: FileSystem) {
        self.files = files
        stream = (try? files.call(.watch, "inotify") { inotify_init1(O_NONBLOCK | O_CLOEXEC) })
            .map { File(adopting: $0, path: "inotify") }
    }

    /// Starts to watch a folder, unless it is a library: each round writes there, and would set off the next.
    func add(_ folder: FilePath) {
        guard let stream, !files.exists(folder / LibraryLayout.markerName) else { return }
        let watch = try? files.call(.watch, folder) {
            folder.withCString { inotify_add_watch(stream.descriptor, $0, Self.mask) }
        }
        state.withLock { $0.watches[folder] = watch }
    }

    func isOpenForWriting(_ origin: Origin) -> Bool {
        state.withLock { state in
            drain(into: &state)
            return state.watches[origin.folder].flatMap { state.unclosed[Entry(watch: $0, name: origin.name)] }
                .map { .now() < $0 + Self.stallSeconds } ?? false
        }
    }

    /// Whether anything has happened since the last call, or happens within the time.
    func awaitEvents(seconds: Double) -> Bool {
        var request = pollfd(fd: stream?.descriptor ?? -1, events: Int16(POLLIN), revents: 0)
        if !state.withLock({ $0.hasEvents }) { poll(&request, 1, Int32(seconds * 1000)) }
        return state.withLock { state in
            drain(into: &state)
            defer { state.hasEvents = false }
            return state.hasEvents
        }
    }

    /// Reads all waiting inotify events, and updates which files are open for writing.
    private func drain(into state: inout State) {
        guard let stream else { return }
        let header = MemoryLayout<inotify_event>.size
        withUnsafeTemporaryAllocation(byteCount: 16 << 10, alignment: 8) { buffer in
            while case let count = read(stream.descriptor, buffer.baseAddress, buffer.count), count > 0 {
                state.hasEvents = true
                var offset = 0
                while offset + header <= count {
                    let event = buffer.loadUnaligned(fromByteOffset: offset, as: inotify_event.self)
                    let name = buffer[offset + header..<offset + header + Int(event.len)].prefix { $0 != 0 }
                    let entry = Entry(watch: event.wd, name: FilePath(bytes: name))
                    if event.mask & UInt32(IN_MODIFY) != 0 { state.unclosed[entry] = .now() }
                    if event.mask & UInt32(IN_CLOSE_WRITE | IN_DELETE | IN_MOVED_FROM) != 0 {
                        state.unclosed[entry] = nil
                    }
                    if event.mask & UInt32(IN_Q_OVERFLOW) != 0 { state.unclosed = [:] }
                    offset += header + Int(event.len)
                }
            }
        }
    }
}
