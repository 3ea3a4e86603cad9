import Foundation

extension UTType {
    /// The type of a file or a folder, by its extension alone, as on Apple's systems.
    package init(ofFileAt url: URL) {
        var isFolder = ObjCBool(false)
        _ = FileManager.default.fileExists(atPath: url.path, isDirectory: &isFolder)
        self = isFolder.boolValue ? .folder : UTType(filenameExtension: url.pathExtension) ?? .data
    }
}

extension URLResourceKey {
    /// Asks for `contentType`. The keys must be written in the call, as in `resourceValues(forKeys:
    /// [.contentTypeKey])`.
    @_disfavoredOverload
    public static var contentTypeKey: Self { Self(rawValue: "NSURLContentTypeKey") }
}

extension URL {
    /// Foundation's method, which here also knows `contentTypeKey`. An array literal chooses this one.
    public func resourceValues(forKeys keys: [URLResourceKey]) throws -> URLResourceValues {
        try resourceValues(forKeys: Set(keys.map { $0 == .contentTypeKey ? URLResourceKey.pathKey : $0 }))
    }
}

extension URLResourceValues {
    public var contentType: UTType? { path.map { UTType(ofFileAt: URL(fileURLWithPath: $0)) } }
}

extension NSURL {
    /// A type of its own for the one key that Foundation's method does not know, so that the call finds ours.
    public enum ContentTypeKey {
        case contentTypeKey
    }

    /// Gives the file's `UTType`.
    public func getResourceValue(_ value: inout AnyObject?, forKey key: ContentTypeKey) throws {
        _ = try (self as URL).checkResourceIsReachable()
        value = UTType(ofFileAt: self as URL) as AnyObject
    }
}
