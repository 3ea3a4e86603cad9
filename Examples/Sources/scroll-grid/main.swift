// Scrolls a grid through a library at a steady speed, and counts the cells whose final image is ready when they appear.
import Photos

struct Grid {
    let columns = 4
    let visibleRows = 8
    let cellSize = CGSize(width: 200, height: 200)
    let assets: PHFetchResult<PHAsset>
    let rowsPerSecond: Double

    /// Returns the share of cells that were ready, and the time that the scrolling thread spent on each.
    func scroll(preheating: Bool) -> (ready: Double, microseconds: Double) {
        let manager = PHCachingImageManager()
        manager.callbackQueue = DispatchQueue(label: "late images")
        let preheater = preheating ? ScrollPreheater(assets: assets, manager: manager, targetSize: cellSize) : nil
        let start = Date()
        var ready = 0
        var busy = 0.0
        var shown = 0..<0
        for row in 0...max(0, (assets.count + columns - 1) / columns - visibleRows) {
            Thread.sleep(until: start + Double(row) / rowsPerSecond)
            let frameStart = Date()
            let visible = row * columns..<min(assets.count, (row + visibleRows) * columns)
            ready += visible.count { !shown.contains($0) && isReady(assets[$0], in: manager) }
            preheater?.update(visibleRange: visible)
            shown = visible
            busy += Date().timeIntervalSince(frameStart)
        }
        return (Double(ready) / Double(assets.count), busy / Double(assets.count) * 1e6)
    }

    /// The first result of an opportunistic request comes before the call returns, and is final if it was cached.
    private func isReady(_ asset: PHAsset, in manager: PHImageManager) -> Bool {
        let scrollingThread = Thread.current
        var isReady = false
        manager.requestImage(for: asset, targetSize: cellSize, contentMode: .aspectFill, options: nil) { image, info in
            guard Thread.current === scrollingThread else { return }
            isReady = image != nil && info?[PHImageResultIsDegradedKey] as? Bool == false
        }
        return isReady
    }
}

guard let speed = Double(CommandLine.arguments.dropFirst().first ?? "30"), speed > 0 else {
    FileHandle.standardError.write(
        Data("usage: scroll-grid [ROWS_PER_SECOND], for the library in PHOTOKIT_LIBRARY\n".utf8))
    exit(2)
}
let grid = Grid(assets: PHAsset.fetchAssets(with: nil), rowsPerSecond: speed)
guard grid.assets.count > 0 else {
    FileHandle.standardError.write(Data("scroll-grid: the library has no photos or videos\n".utf8))
    exit(1)
}
for preheating in [false, true] {
    let (ready, microseconds) = grid.scroll(preheating: preheating)
    let figures = String(format: "%.1f%% ready, %.0f µs a cell on the scrolling thread", ready * 100, microseconds)
    print("\(grid.assets.count) cells \(preheating ? "with" : "without") the preheater: \(figures)")
}
