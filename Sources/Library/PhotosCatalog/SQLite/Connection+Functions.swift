internal import CPhotosSQLite
import PhotosCore

extension Connection {
    private typealias Arguments = UnsafeMutablePointer<OpaquePointer?>?

    /// Registers the SQL functions that compiled predicates call. The schema uses none of them, so any `sqlite3` can
    /// open a catalog.
    func addFunctions() {
        // fold(text, options)
        add("fold", arity: 2) { context, _, arguments in
            guard let text = textArgument(arguments?[0]) else { return sqlite3_result_null(context) }
            let folded = TextOptions(rawValue: Int(sqlite3_value_int(arguments?[1]))).fold(text)
            sqlite3_result_text64(context, folded, UInt64(folded.utf8.count), sqliteTransient, utf8Text)
        }
        // text_test(text, pattern, test, options)
        add("text_test", arity: 4) { context, _, arguments in
            guard let text = textArgument(arguments?[0]), let pattern = textArgument(arguments?[1]),
                let test = textArgument(arguments?[2]).flatMap(TextTest.init(rawValue:))
            else { return sqlite3_result_int(context, 0) }
            let options = TextOptions(rawValue: Int(sqlite3_value_int(arguments?[3])))
            sqlite3_result_int(context, test.holds(for: text, pattern: pattern, options: options) ? 1 : 0)
        }
        // metres_between(latitude, longitude, latitude, longitude)
        add("metres_between", arity: 4) { context, _, arguments in
            let angles = (0..<4).map { sqlite3_value_double(arguments?[$0]) }
            guard sqlite3_value_type(arguments?[0]) != SQLITE_NULL,
                let here = Coordinate(latitude: angles[0], longitude: angles[1]),
                let there = Coordinate(latitude: angles[2], longitude: angles[3])
            else { return sqlite3_result_null(context) }
            sqlite3_result_double(context, here.distance(to: there))
        }
    }

    /// Registers a deterministic SQL function with this connection.
    private func add(_ name: String, arity: Int32, _ body: @convention(c) (OpaquePointer?, Int32, Arguments) -> Void) {
        sqlite3_create_function_v2(handle, name, arity, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nil, body, nil, nil, nil)
    }
}

/// Returns an argument of an SQL function as text. Nil for null.
private func textArgument(_ value: OpaquePointer?) -> String? {
    guard let start = sqlite3_value_text(value) else { return nil }
    return String(decoding: UnsafeBufferPointer(start: start, count: Int(sqlite3_value_bytes(value))), as: UTF8.self)
}
