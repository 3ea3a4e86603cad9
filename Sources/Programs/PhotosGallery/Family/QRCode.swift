internal import CPhotosQRCode
import Foundation

/// A QR code, by libqrencode.
public struct QRCode {
    /// The squares from the top left, with true for a dark one. A reader needs a light margin of four around them.
    public let rows: [[Bool]]

    /// Nil if the text is empty, or too long for a code.
    public init?(_ text: String) {
        guard let code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) else { return nil }
        defer { QRcode_free(code) }
        let width = Int(code.pointee.width)
        rows = (0..<width).map { row in (0..<width).map { code.pointee.data[row * width + $0] & 1 == 1 } }
    }

    /// Answers with the code of a body's `text`, as rows of ones and zeros.
    static func response(to body: Data) throws -> Response {
        guard let code = QRCode(try Fields(body, known: "text").requiredText("text")) else {
            throw HTTPError(400, "the text is empty, or too long for a QR code")
        }
        return try Response(json: ["rows": code.rows.map { String($0.map { $0 ? "1" : "0" }) }])
    }
}
