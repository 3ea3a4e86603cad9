import Foundation

/// A bar with the rate and the time left, drawn only on a terminal.
struct ProgressBar {
    private let start = Date()

    /// Draws the bar over the current line.
    ///
    /// - Parameter fraction: Nil while the total is not known.
    func draw(done: Int, of total: Int, fraction: Double?, bytes: Int? = nil, label: String? = nil) {
        guard Terminal.showsProgress else { return }
        let elapsed = max(-start.timeIntervalSinceNow, 0.001)
        let rate = bytes.map { byteSize(Int(Double($0) / elapsed)) } ?? String(Int(Double(done) / elapsed))
        let left = fraction.flatMap { $0 > 0 && elapsed > 1 ? "  \(clockLength(elapsed / $0 - elapsed)) left" : nil }
        let text =
            " \(label.map { $0 + " " } ?? "")\(done)/\(total)\(fraction == nil ? "+" : "")  \(rate)/s\(left ?? "")"
        let width = max(0, min(30, Terminal.width - text.count - 3))
        let filled = Int(min(max(fraction ?? 0, 0), 1) * Double(width))
        let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: width - filled)
        Terminal.write(Terminal.eraseLine + "[\(bar)]\(text)".prefix(Terminal.width - 1))
    }

    func erase() {
        if Terminal.showsProgress { Terminal.write(Terminal.eraseLine) }
    }
}
