extension Format2 {
    static let remoteCopies = ""
}
