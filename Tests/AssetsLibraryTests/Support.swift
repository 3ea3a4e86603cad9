import AssetsLibrary
import PhotosTesting
import Testing

var photos: TestLibrary { .current }

extension ALAssetsLibrary {
    /// Every call of the enumeration block up to its nil.
    func groups(_ types: UInt32 = ALAssetsGroupAll) async throws -> [ALAssetsGroup] {
        try await withCheckedThrowingContinuation { done in
            var found: [ALAssetsGroup] = []
            enumerateGroupsWithTypes(
                types,
                usingBlock: { group, _ in if let group { found.append(group) } else { done.resume(returning: found) } },
                failureBlock: { done.resume(throwing: $0!) })
        }
    }

    func asset(_ url: URL?) async throws -> ALAsset? {
        try await withCheckedThrowingContinuation { done in
            asset(for: url, resultBlock: { done.resume(returning: $0) }, failureBlock: { done.resume(throwing: $0!) })
        }
    }

    func asset(_ asset: PHAsset) async throws -> ALAsset {
        try #require(
            await self.asset(
                URL(string: "assets-library://asset/asset.JPG?id=\(asset.localIdentifier.prefix(36))&ext=JPG")))
    }
}

func written(_ write: (@escaping (URL?, (any Error)?) -> Void) -> Void) async throws -> URL {
    try await withCheckedThrowingContinuation { done in
        write { url, error in if let url { done.resume(returning: url) } else { done.resume(throwing: error!) } }
    }
}

func code(of body: () async throws -> Any) async -> Int? {
    do { _ = try await body() } catch { return (error as NSError).code }
    return nil
}

extension CGImage {
    var size: [Int] { [width, height] }

    /// The colours of the four quarters by their initials, such as `rgby`.
    var quarters: String {
        let bytes = dataProvider!.data!
        return [(1, 1), (3, 1), (1, 3), (3, 3)].map { x, y in
            let start = height * y / 4 * bytesPerRow + width * x / 4 * 4
            let bits = (0..<3).map { bytes[start + $0] > 128 ? "1" : "0" }.joined()
            return ["100": "r", "010": "g", "001": "b", "110": "y"][bits] ?? "?"
        }.joined()
    }
}
