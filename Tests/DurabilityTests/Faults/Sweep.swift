import Foundation
import PhotosCore
import PhotosEngine

/// Runs a scenario under faults, and says what is wrong with each library that is left.
struct Sweep {
    /// What the library had promised when the fault came.
    struct Promise: Hashable {
        var names: Set<String> = []
        var isDone = false
    }

    let scenario: Scenario
    private let start: SimulatedDisk.Image
    private let before: Set<String>
    private let after: Set<String>

    init(_ scenario: Scenario) throws {
        self.scenario = scenario
        let world = try World()
        do {
            let library = try world.open()
            try world.add(["a.jpg", "b.jpg"], to: library)
            try scenario.prepare(world, library)
            try library.renditions().flush()
            before = try library.contents(readingFiles: false)
            start = try SimulatedDisk(root: world.scratch.path).image(keeping: .everything)
        }
        let (copy, library) = try Self.open(start)
        try scenario.act(copy, library) { _ in }
        after = try library.contents()
    }

    /// Cuts the power before each call, and after the last.
    ///
    /// - Parameter stride: Of the calls at which to try more than dropping all that is not synced.
    func powerCuts(stride: Int, ignoringSyncsOf ignored: @escaping @Sendable (FilePath) -> Bool = { _ in false }) throws
        -> (tried: Int, faults: [String])
    {
        let images = Locked<[SimulatedDisk.Image: (place: String, promise: Promise)]>([:])
        let capture: @Sendable (SimulatedDisk, Int, Promise) -> Void = { disk, number, promise in
            let cuts: [SimulatedDisk.Cut] =
                number % stride == 0 ? [.nothing, .names, .everything, .some(seed: number)] : [.nothing]
            for cut in cuts {
                let image = try! disk.image(keeping: cut)
                // The later of two equal images has more to live up to.
                images.withLock { $0[image] = ("cut at call \(number), keeping \(cut)", promise) }
            }
        }
        let run = try run(ignoringSyncsOf: ignored) { disk, number, _, promise in
            capture(disk, number, promise)
            return nil
        }
        capture(run.disk, 0, run.promise)
        let faults = images.current.compactMap { image, moment in
            fault(of: image, moment.promise).map { "\(moment.place): \($0)" }
        }
        return (images.current.count, (run.promise.isDone ? [] : ["it failed without a fault"]) + faults)
    }

    /// Fails the nth call with EIO, or with ENOSPC every call from then on that needs space. Then the power goes too.
    func errors(_ code: Int32, stride: Int) throws -> (tried: Int, faults: [String]) {
        var tried = 0
        var faults = [String]()
        for target in sequence(first: 1, next: { $0 + stride }) {
            let failed = Locked<FileOperation?>(nil)
            let run = try run { _, number, operation, _ in
                let needsSpace = [.create, .write, .sync, .rename].contains(operation)
                if number == target { failed.withLock { $0 = operation } }
                return (code == ENOSPC ? number >= target && needsSpace : number == target) ? code : nil
            }
            guard let operation = failed.current else { break }
            tried += 1
            for cut in [SimulatedDisk.Cut.everything, .nothing] {
                guard let fault = fault(of: try run.disk.image(keeping: cut), run.promise) else { continue }
                faults.append("error \(code) at call \(target) (\(operation)), keeping \(cut): \(fault)")
            }
        }
        return (tried, faults)
    }

    private static func open(_ image: SimulatedDisk.Image) throws -> (World, Library) {
        let world = try World(image)
        return (world, try world.open())
    }

    private func run(
        ignoringSyncsOf ignored: @escaping @Sendable (FilePath) -> Bool = { _ in false },
        _ intercept: @escaping @Sendable (SimulatedDisk, Int, FileOperation, Promise) -> Int32?
    ) throws -> (world: World, disk: SimulatedDisk, promise: Promise) {
        let world = try World(start)
        let disk = try SimulatedDisk(root: world.scratch.path, ignoresSync: ignored)
        let count = Locked(0)
        let promise = Locked(Promise())
        disk.intercept.withLock {
            $0 = { [unowned disk] operation, _ in
                count.withLock { count in
                    count += 1
                    return intercept(disk, count, operation, promise.current)
                }
            }
        }
        defer { disk.intercept.withLock { $0 = { _, _ in nil } } }
        if let library = try? world.open(disk.files) {
            let acknowledge = { (name: String) in promise.withLock { _ = $0.names.insert(name) } }
            if (try? scenario.act(world, library, acknowledge)) != nil { promise.withLock { $0.isDone = true } }
            // A call, so that there is a moment between the promise and the closing of the catalog.
            _ = library.files.exists(world.root)
        }
        return (world, disk, promise.current)
    }

    /// The library must open, verify, keep its promises, and let the work be finished.
    private func fault(of image: SimulatedDisk.Image, _ promise: Promise) -> String? {
        do {
            let (world, library) = try Self.open(image)
            if let finding = try world.verify().first { return finding.description }
            guard try scenario.check(world, library, promise.isDone) else { return "its own check fails" }
            let state = try library.contents()
            let promised = after.filter { line in
                promise.isDone || before.contains(line) || promise.names.contains(where: line.hasPrefix)
            }
            guard state.isSuperset(of: promised) else { return "lost \(promised.subtracting(state))" }
            guard state == after || !promise.isDone else { return "still has \(state.subtracting(after))" }
            guard scenario.isAtomic ? [before, after].contains(state) : state.isSubset(of: before.union(after)) else {
                return "is half changed: \(state)"
            }
            guard !promise.isDone else { return nil }
            if state != after || before == after || !scenario.isAtomic { try scenario.act(world, library) { _ in } }
            guard try scenario.check(world, library, true), try library.contents() == after else {
                return "a second try does not finish the work"
            }
            return try world.verify().first?.description
        } catch {
            return "\(error)"
        }
    }
}
