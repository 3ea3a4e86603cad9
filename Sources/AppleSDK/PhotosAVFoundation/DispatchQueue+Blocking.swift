import Foundation

extension DispatchQueue {
    /// A new serial queue gets a thread of its own. The global queue has one for each core, and would starve.
    static var forBlocking: DispatchQueue { DispatchQueue(label: "PhotosAVFoundation") }
}
