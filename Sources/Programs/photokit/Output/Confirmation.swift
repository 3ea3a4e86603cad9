import Foundation

extension Option {
    static let yes = Option("yes", summary: "Do not ask first")
}

extension Arguments {
    /// A selection this large may be a mistake.
    private static let manyAssets = 10

    /// Asks a person at a terminal before many assets are changed. A script is never asked.
    ///
    /// - Parameter question: Such as `Purge 12 assets for good?`
    func confirm(_ question: String, assetCount: Int) throws {
        if assetCount >= Self.manyAssets { try confirm(question) }
    }

    /// Asks a person at a terminal, and throws unless the answer is yes.
    func confirm(_ question: String) throws {
        guard Terminal.isInteractive, !has(.yes) else { return }
        Terminal.write("\(question) [y/N] ")
        let answer = readLine()?.trimmingCharacters(in: .whitespaces).lowercased()
        guard answer == "y" || answer == "yes" else { throw Failure("nothing was changed") }
    }
}
