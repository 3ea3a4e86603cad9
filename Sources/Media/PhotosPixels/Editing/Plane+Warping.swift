internal import CPhotosPixels
import Foundation
import PhotosCore

extension Plane {
    /// Returns the samples that lie under a grid at any angle, through a bicubic filter. The plane must have one
    /// channel, and the grid must be no coarser than its samples, since the filter does not average.
    package func warped(_ placement: Placement, to size: PixelSize, threads: Int) throws(ImagingError) -> Plane {
        let output = try Plane(size, depth: depth)
        let bands = max(1, min(threads, size.height))
        DispatchQueue.concurrentPerform(iterations: bands) { band in
            for row in size.height * band / bands..<size.height * (band + 1) / bands {
                // A sample's value lies at its centre, half a step from its corner.
                let start = placement.origin + placement.across * 0.5 + placement.down * (Double(row) + 0.5) - 0.5
                let slant = photos_slant(x: start.x, y: start.y, step_x: placement.across.x, step_y: placement.across.y)
                let line = output.raw.data + row * output.raw.stride
                photos_warp_row(raw, Int32(depth.byteCount), slant, line, Int32(size.width))
            }
        }
        return output
    }
}
