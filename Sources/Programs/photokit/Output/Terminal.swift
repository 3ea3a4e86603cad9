import Foundation
import Photos

/// Results go to standard output, and everything else to standard error.
enum Terminal {
    static let showsProgress = isatty(STDERR_FILENO) != 0 && ProcessInfo.processInfo.environment["TERM"] != "dumb"

    /// Whether a person is there to answer questions.
    static var isInteractive: Bool { isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0 }

    /// Returns to the start of a progress bar's line and clears it.
    static let eraseLine = "\r\u{1B}[K"

    /// Whether to print nothing, because a fetch could not read the library. The output would rest on an empty result,
    /// so the fault is reported instead.
    private static var isMuted: Bool { (try? PHPhotoLibrary.checkReads()) == nil }

    static func print(_ text: String) {
        if !isMuted { Swift.print(text) }
    }

    static func flush() { fflush(nil) }

    /// Writes out what is still buffered. Throws if some result could not be written, as on a full disk.
    static func flushOrThrow() throws {
        guard fflush(nil) == 0 else { throw Failure("cannot write the output: \(String(cString: strerror(errno)))") }
    }

    /// Prints a message for the person to standard error, in place of any progress bar.
    static func note(_ text: String) {
        if !isMuted { write((showsProgress ? eraseLine : "") + text + "\n") }
    }

    static func printError(_ text: String) {
        note("photokit: " + text.split(separator: "\n").map { String($0).printable }.joined(separator: "\n"))
    }

    /// Writes text to standard error as it is.
    static func write(_ text: String) { try? FileHandle.standardError.write(contentsOf: Data(text.utf8)) }

    static var width: Int {
        var size = winsize()
        return ioctl(STDERR_FILENO, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : 80
    }
}

extension String {
    /// Without control characters, through which a file's name could command the terminal.
    var printable: String {
        func isControl(_ scalar: Unicode.Scalar) -> Bool { scalar.value < 0x20 || (0x7F..<0xA0).contains(scalar.value) }
        guard unicodeScalars.contains(where: isControl) else { return self }
        return String(UnicodeScalarView(unicodeScalars.map { isControl($0) ? " " : $0 }))
    }
}

/// `1 photo`, `2 photos`.
func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }

/// `1.8 MB`, in powers of 1,000.
func byteSize(_ bytes: Int) -> String {
    var amount = Double(bytes)
    var units = ["B", "kB", "MB", "GB", "TB"][...]
    while amount >= 999.95, units.count > 1 {
        amount /= 1000
        units = units.dropFirst()
    }
    return (bytes < 1000 ? String(bytes) : String(format: "%.1f", amount)) + " " + units[units.startIndex]
}

/// `0:07`, `12:30` or `1:02:03`.
func clockLength(_ seconds: Double) -> String {
    let whole = Int(min(max(seconds, 0), 1e9).rounded())
    return whole < 3600
        ? String(format: "%ld:%02ld", whole / 60, whole % 60)
        : String(format: "%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60)
}
