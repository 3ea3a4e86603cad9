import Foundation
import PhotosCore

/// Decides how long to pause after each failure of one request, and when to give up.
struct S3Retries {
    private let settings: S3Settings
    private let pace: Pace
    private var failures = 0
    private var pausedSeconds: TimeInterval = 0

    private static let longestPause: TimeInterval = 30
    /// The most that a server can make a person wait who has asked for a photo.
    private static let impatientSeconds: TimeInterval = 30
    private static let tick: TimeInterval = 0.25

    init(settings: S3Settings, pace: Pace) {
        self.settings = settings
        self.pace = pace
    }

    /// Pauses before the next try, or throws if there is to be none.
    ///
    /// - Parameters:
    ///   - response: The server's answer, if there was one.
    ///   - hasReachedServer: Whether the server has ever answered. One that has not may well be the wrong one, which
    ///     nobody should have to wait for.
    mutating func pause(after failure: StoreError, response: HTTPResponse?, hasReachedServer: Bool) throws {
        failures += 1
        let waiting = hasReachedServer ? pace.waiting : nil
        let backoff = min(Self.longestPause, settings.firstRetrySeconds * pow(2, Double(failures - 1)))
        // The random factor keeps many threads from retrying at once.
        let delay = max(backoff * .random(in: 0.5...1), response.flatMap(requestedDelay) ?? 0)
        pausedSeconds += delay
        let mayGoOn =
            waiting == nil
            ? failures < settings.attempts && pausedSeconds <= Self.impatientSeconds
            : pausedSeconds <= settings.patienceSeconds
        guard mayGoOn else {
            throw StoreError(.offline, "\(failure) (tried \(failures == 1 ? "once" : "\(failures) times"))")
        }
        for start in stride(from: 0, to: delay, by: Self.tick) {
            try waiting?(failure)
            settings.sleep(min(Self.tick, delay - start))
        }
    }

    /// Reads `Retry-After`, which is a number of seconds or a date.
    private func requestedDelay(in response: HTTPResponse) -> TimeInterval? {
        guard let text = response.headers["retry-after"] else { return nil }
        if let seconds = UInt32(text) { return TimeInterval(seconds) }
        let format = DateFormatter()
        format.locale = Locale(identifier: "en_US_POSIX")
        format.dateFormat = "EEE, dd MMM yyyy HH:mm:ss zzz"
        let now = response.headers["date"].flatMap(format.date(from:)) ?? settings.now()
        return format.date(from: text)?.timeIntervalSince(now)
    }
}
