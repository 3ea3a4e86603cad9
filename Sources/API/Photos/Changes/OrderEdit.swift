import Foundation

/// One change to the manual order of an album or a folder. Objects are named by their local identifiers.
enum OrderEdit {
    case append([String])
    case insert([String], at: IndexSet)
    case remove([String])
    case removeAt(IndexSet)
    case replace(IndexSet, with: [String])
    case move(IndexSet, to: Int)

    /// Returns the edit, or stops the program if it has not as many objects as indexes, as `NSMutableArray` would.
    func checked() -> OrderEdit {
        switch self {
        case .insert(let objects, let indexes), .replace(let indexes, let objects):
            if objects.count != indexes.count {
                raise("\(objects.count) objects were given for \(indexes.count) indexes")
            }
        default: break
        }
        return self
    }

    var usesIndexes: Bool {
        switch self {
        case .append, .remove: false
        default: true
        }
    }
}
