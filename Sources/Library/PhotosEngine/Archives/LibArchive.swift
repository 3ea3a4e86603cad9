import Foundation
import PhotosCore

/// The calls of libarchive, which is loaded on first use: linking it would slow the start of every program.
struct LibArchive: @unchecked Sendable {
    typealias Handle = OpaquePointer
    typealias Supplier =
        @convention(c) (Handle?, UnsafeMutableRawPointer?, UnsafeMutablePointer<UnsafeRawPointer?>?) -> Int

    static let shared = Result { try LibArchive() }

    let new: @convention(c) () -> Handle?
    let free, supportZip, supportTar: @convention(c) (Handle) -> Int32
    let openDescriptor: @convention(c) (Handle, Int32, Int) -> Int32
    let openStream:
        @convention(c) (Handle, UnsafeMutableRawPointer, UnsafeRawPointer?, Supplier, UnsafeRawPointer?) -> Int32
    let nextHeader: @convention(c) (Handle, UnsafeMutablePointer<Handle?>) -> Int32
    let readData: @convention(c) (Handle, UnsafeMutableRawPointer?, Int) -> Int
    let errorText, path, hardLink: @convention(c) (Handle) -> UnsafePointer<CChar>?
    let size, modified: @convention(c) (Handle) -> Int64
    let type: @convention(c) (Handle) -> mode_t
    private let utf8: locale_t?

    private init() throws {
        guard let library = dlopen("libarchive.so.13", RTLD_LAZY | RTLD_LOCAL) else {
            throw PhotoError(.internalError, "libarchive is not installed: add libarchive13, or unpack the archive")
        }
        func function<Function>(_ name: String) throws -> Function {
            guard let address = dlsym(library, "archive_" + name) else {
                throw PhotoError(.internalError, "this libarchive lacks archive_\(name)")
            }
            return unsafeBitCast(address, to: Function.self)
        }
        new = try function("read_new")
        free = try function("read_free")
        supportZip = try function("read_support_format_zip")
        supportTar = try function("read_support_format_tar")
        openDescriptor = try function("read_open_fd")
        openStream = try function("read_open")
        nextHeader = try function("read_next_header")
        readData = try function("read_data")
        errorText = try function("error_string")
        path = try function("entry_pathname")
        hardLink = try function("entry_hardlink")
        size = try function("entry_size")
        modified = try function("entry_mtime")
        type = try function("entry_filetype")
        utf8 = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)
    }

    /// libarchive converts names to the thread's locale, and drops those that do not fit.
    func inUTF8<Result>(_ body: () throws -> Result) rethrows -> Result {
        let previous = uselocale(utf8)
        defer { uselocale(previous) }
        return try body()
    }
}
