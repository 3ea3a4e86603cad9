import Foundation

extension DispatchQueue {
    /// A new serial queue for work that blocks, which gets a thread of its own. The global queue has one thread for
    /// each core, and would run out.
    static var forBlocking: DispatchQueue { DispatchQueue(label: "PhotosAVFoundation") }
}
