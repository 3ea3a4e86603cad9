import Foundation

/// Limits how fast passwords can be guessed.
///
/// The tightest limit is for one address and one account together, so a stranger's guesses do not lock a person out
/// until they come from many addresses.
final class GuessLimiter: @unchecked Sendable {
    private static let window: Duration = .seconds(15 * 60)
    private static let mostForAddressAndTarget = 5
    private static let mostForAddress = 30
    private static let mostForTarget = 100
    /// Bounds the memory, and the queue for hashing.
    private static let mostForAll = 2000

    private struct Guess {
        let id = UUID()
        let address: String
        let target: String
        let time = ContinuousClock.now
    }

    private let lock = NSLock()
    /// The wrong guesses, and those that are being checked, oldest first.
    private var guesses: [Guess] = []

    /// Checks a password, or throws without looking at it if there have been too many wrong ones.
    ///
    /// - Parameter target: Names the account or the link. It need not exist.
    func verify(_ password: String, against hash: String?, of target: String, for request: Request) throws -> Bool {
        // A guess counts before it is checked, so that many at once cannot all pass the limit.
        let guess = Guess(address: Self.network(of: request.address), target: Secret.digest(of: target))
        try lock.withLock {
            guesses.removeAll { $0.time.duration(to: guess.time) > Self.window }
            let fromAddress = guesses.filter { $0.address == guess.address }
            try refuse(fromAddress.filter { $0.target == guess.target }, atMost: Self.mostForAddressAndTarget)
            try refuse(fromAddress, atMost: Self.mostForAddress)
            try refuse(guesses.filter { $0.target == guess.target }, atMost: Self.mostForTarget)
            try refuse(guesses, atMost: Self.mostForAll)
            guesses.append(guess)
        }
        guard Secret.verify(password: password, hash: hash) else { return false }
        lock.withLock { guesses.removeAll { $0.id == guess.id } }
        return true
    }

    private func refuse(_ counted: [Guess], atMost limit: Int) throws {
        guard counted.count >= limit, let oldest = counted.first else { return }
        let seconds = (Self.window - oldest.time.duration(to: .now)).components.seconds + 1
        throw HTTPError(
            429, "too many wrong passwords: try again in \((seconds + 59) / 60) minutes",
            headers: ["Retry-After": "\(seconds)"])
    }

    /// One customer has all the IPv6 addresses that share their first half, so those count as one.
    private static func network(of address: String) -> String {
        var parsed = in6_addr()
        guard !address.contains("."), inet_pton(AF_INET6, address, &parsed) == 1 else { return address }
        return withUnsafeBytes(of: parsed) { Data($0.prefix(8)).base64EncodedString() }
    }
}
