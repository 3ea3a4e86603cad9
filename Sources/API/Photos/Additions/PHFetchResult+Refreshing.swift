extension PHFetchResult where ObjectType == PHAsset {
    /// The same fetch as the library is now, for a program that has no observer. Not in Apple's PhotoKit.
    ///
    /// Like `fetchResultAfterChanges`, it builds on what this result has read already, such as its ``days()``. A result
    /// that no fetch made is returned as it is.
    public func refreshed() throws -> PHFetchResult<PHAsset> {
        guard let contents = contents as? AssetContents else { return self }
        return try withPhotosError { PHFetchResult(try contents.refreshed()) }
    }
}
