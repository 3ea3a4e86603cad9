public import Testing

/// Gives each test an empty ``TestLibrary``.
///
/// ```swift
/// @Test(.photoLibrary) func findsTheVideo() throws {
///     try TestLibrary.current.add(.video)
///     #expect(PHAsset.fetchAssets(with: .video, options: nil).count == 1)
/// }
/// ```
public struct PhotoLibraryTrait: TestTrait, SuiteTrait, TestScoping {
    fileprivate let isExclusive: Bool

    /// True: on a suite, the trait applies to each test inside it.
    public var isRecursive: Bool { true }

    /// Runs a test with a new library. If both a suite and its test have the trait, one library is made, which is
    /// exclusive if either asks for that.
    public func provideScope(
        for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void
    ) async throws {
        guard !Self.isInScope else { return try await function() }
        let isExclusive = test.traits.contains { ($0 as? Self)?.isExclusive == true }
        await TestGate.shared.enter(alone: isExclusive)
        do {
            try await Self.$isInScope.withValue(true) {
                try await run(function, isExclusive: isExclusive, at: test.sourceLocation)
            }
        } catch {
            await TestGate.shared.leave()
            throw error
        }
        await TestGate.shared.leave()
    }

    @TaskLocal private static var isInScope = false

    private func run(_ function: () async throws -> Void, isExclusive: Bool, at location: SourceLocation) async throws {
        let library = try TestLibrary()
        if isExclusive { LiveLibraries.setExclusive(library) }
        defer {
            if isExclusive { LiveLibraries.setExclusive(nil) }
            LiveLibraries.remove(library)
            for mistake in library.takeMistakes() { Issue.record("\(mistake)", sourceLocation: location) }
        }
        try await library.use(function)
    }
}

extension Trait where Self == PhotoLibraryTrait {
    /// A library that the test's task, its child tasks and PhotoKit's callbacks see. Such tests run in parallel.
    public static var photoLibrary: Self { Self(isExclusive: false) }

    /// A library that every thread sees, for code that hops to queues of its own. No other test with a library runs
    /// meanwhile.
    public static var exclusivePhotoLibrary: Self { Self(isExclusive: true) }
}

/// A reader and writer lock that suspends, and serves in order of arrival so that an exclusive test never starves.
private actor TestGate {
    static let shared = TestGate()

    private var inside = 0
    private var isAlone = false
    private var waiting: [(alone: Bool, continuation: CheckedContinuation<Void, Never>)] = []

    func enter(alone: Bool) async {
        await withCheckedContinuation {
            waiting.append((alone, $0))
            admit()
        }
    }

    func leave() {
        inside -= 1
        admit()
    }

    private func admit() {
        while let next = waiting.first, inside == 0 || (!isAlone && !next.alone) {
            inside += 1
            isAlone = next.alone
            waiting.removeFirst().continuation.resume()
        }
    }
}
