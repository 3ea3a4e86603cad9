/// What the second format adds to the first.
enum Format2 {
    static let script = [remoteCopies].joined(separator: "\n")
}
