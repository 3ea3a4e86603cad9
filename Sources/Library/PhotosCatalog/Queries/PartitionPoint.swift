extension RandomAccessCollection where Index == Int {
    /// The first index at which `isPast` holds, given that it holds from there on.
    package func partitionPoint(_ isPast: (Element) throws -> Bool) rethrows -> Int {
        var low = startIndex
        var high = endIndex
        while low < high {
            let middle = low + (high - low) / 2
            if try isPast(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
