extension QuickTimeFile {
    /// Whether a movie holds frames that its edit list hides, as one does that was trimmed without being encoded again.
    /// True too when its tables do not tell.
    package static func mayHideFrames(in source: ByteSource) -> Bool {
        guard FileFormat.detect(source)?.isQuickTime == true else { return false }
        let boxes = Box.list(in: source)["moov"]?.children().all("trak") ?? []
        return boxes.indices.contains { index in
            guard (try? QuickTimeTrack(boxes[index]))?.mediaType == .video else { return false }
            return (try? MovieTrack(in: source, index: index))?.hidesSamples ?? true
        }
    }
}

extension MovieTrack {
    fileprivate var hidesSamples: Bool {
        // An edit of no length shows all that follows its start.
        let end = edit.duration > 0 ? edit.start + edit.duration : .max
        var decodeTime = 0
        for sample in samples {
            let time = decodeTime + sample.presentationOffset
            if time < edit.start || time >= end { return true }
            decodeTime += sample.totalDuration
        }
        return false
    }
}
