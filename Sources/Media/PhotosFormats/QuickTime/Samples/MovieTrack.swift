import PhotosCore

/// A track of a QuickTime movie with all of its samples, as it is read from one file or written to another.
package struct MovieTrack: Sendable {
    /// One encoded frame or packet, or a run of uncompressed sound.
    package struct Sample: Sendable {
        /// Where it lies in the track's source.
        package var range: Range<Int>
        /// How many equal samples it stands for. Only uncompressed sound has more than one.
        package var count = 1
        /// Of each of them, in the track's ticks.
        package var duration: Int
        /// How many ticks after it is decoded it is shown.
        package var presentationOffset = 0
        /// Whether decoding can start here.
        package var isSync = true

        package init(range: Range<Int>, duration: Int) {
            self.range = range
            self.duration = duration
        }

        package var totalDuration: Int { duration * count }
    }

    /// The part of the samples that the movie shows, and when. All three count in the track's ticks.
    package struct Edit: Sendable {
        /// The time in the movie before which the track shows nothing.
        package var delay: Int
        /// The time in the samples that is shown first.
        package var start: Int
        package var duration: Int

        package init(delay: Int, start: Int, duration: Int) {
            self.delay = delay
            self.start = start
            self.duration = duration
        }
    }

    /// `vide`, `soun` or `meta`.
    package var handler: FourCC
    /// The box that tells a decoder how to read the samples, with its header.
    package var sampleEntry: [UInt8]
    /// Ticks in a second.
    package var timescale: Int
    /// In the order of decoding.
    package var samples: [Sample]
    package var edit: Edit
    package var source: ByteSource
    /// The size at which a video is shown, before the matrix.
    package var size = PixelSize.zero
    package var matrix = QuickTimeTrack.Matrix()

    package init(
        handler: FourCC, sampleEntry: [UInt8], timescale: Int, samples: [Sample], edit: Edit, source: ByteSource
    ) {
        self.handler = handler
        self.sampleEntry = sampleEntry
        self.timescale = timescale
        self.samples = samples
        self.edit = edit
        self.source = source
    }

    /// The ticks of all its samples, whatever the edit shows of them.
    package var mediaDuration: Int { samples.reduce(0) { $0 + $1.totalDuration } }
}
