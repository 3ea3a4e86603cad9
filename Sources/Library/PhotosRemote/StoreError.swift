import Foundation
import PhotosCore

/// Why an ``ObjectStore`` failed.
package struct StoreError: Error, Sendable, Equatable, CustomStringConvertible, LocalizedError {
    package enum Kind: Sendable {
        /// The store answered, and has no such object.
        case missing
        /// Trying again will not help until someone acts: wrong credentials, no such bucket, no space.
        case refused
        /// The store cannot be reached, or failed for now.
        case offline
        /// Bytes are not what they should be.
        case corrupt
        /// The object is in cold storage, and cannot be read until it has been restored.
        case archived
    }

    package let kind: Kind
    /// Names the store, the object and the cause.
    package let description: String

    package var errorDescription: String? { description }

    package init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }
}

extension PhotoError {
    /// Like `init(_:)`, and gives a store's failure the nearest of Apple's codes.
    package init(remote error: any Error) {
        guard let error = error as? StoreError else {
            self.init(error)
            return
        }
        switch error.kind {
        case .missing: self.init(.missingResource, error.description)
        case .corrupt: self.init(.invalidResource, error.description)
        case .refused, .offline, .archived: self.init(.network, error.description)
        }
    }
}
