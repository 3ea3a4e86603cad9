import Foundation
import Photos
import PhotosCatalog
import PhotosCore

/// A change of metadata, albums or Recently Deleted that the library's owner made, and that can be taken back.
///
/// ```swift
/// if let last = try library.undoableChanges().first {
///     try library.undoLastChange(expecting: last.id)
/// }
/// ```
public struct UndoableChange: Sendable, Hashable, Identifiable {
    /// Later changes have greater numbers.
    public let id: Int
    /// When the change was made.
    public let date: Date
    /// What was done, such as `changed the date of 12 assets`.
    public let summary: String

    init(_ step: UndoStep) {
        id = step.sequence
        date = step.date
        summary = step.summary
    }
}

/// What `undoLastChange(expecting:)` did.
public struct UndoResult: Sendable, Hashable {
    /// The change that was taken back.
    public let change: UndoableChange
    /// How many assets, albums and folders were not put back in full, since they were purged or have changed again.
    public let leftCount: Int
}

extension PHPhotoLibrary {
    /// The owner's changes of the last 30 days that have not been taken back, the newest first.
    ///
    /// Each is one change block of a library that was opened without a program's name, as the command and the gallery
    /// open it. Imports, edits of content and purges are not among them.
    public func undoableChanges() throws -> [UndoableChange] {
        try asOwner { library in try library.read { try $0.undoSteps() }.map(UndoableChange.init) }
    }

    /// Takes back the newest of ``undoableChanges()``, in one transaction. Nil when there is none.
    ///
    /// A value that something else has changed since, such as an app or another device, stays as it is.
    ///
    /// - Parameter id: That of the change which the person was shown. The call fails if another has come since.
    @discardableResult
    public func undoLastChange(expecting id: UndoableChange.ID? = nil) throws -> UndoResult? {
        try asOwner { library in
            try library.write { transaction in
                guard let step = try transaction.undoSteps(limit: 1).first else { return nil }
                guard id == nil || id == step.sequence else {
                    throw PhotoError(.changeNotSupported, "the last change is another one now: \(step.summary)")
                }
                return UndoResult(change: UndoableChange(step), leftCount: try transaction.undo(step))
            }
        }
    }
}
