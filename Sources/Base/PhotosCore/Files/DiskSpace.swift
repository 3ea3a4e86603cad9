/// The size of a disk, in bytes.
package struct DiskSpace: Sendable {
    package let total: Int
    /// What an ordinary account may still use.
    package let available: Int

    package init(total: Int, available: Int) {
        self.total = total
        self.available = available
    }
}
