internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosFilters
import PhotosPixels

/// A rectangle of premultiplied linear light that libvips computes tile by tile, when it is asked for.
final class LazyImage {
    /// Where it lies on the plane. Its first row is the rectangle's bottom one.
    let area: PixelRect
    private let handle: OpaquePointer
    /// What libvips reads while it computes this image.
    private let dependencies: [AnyObject]

    /// Carries a closure through a C callback.
    private final class Callback<Function> {
        let function: Function
        let origin: SIMD2<Int>

        init(_ function: Function, for area: PixelRect) {
            self.function = function
            origin = area.origin
        }

        var pointer: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

        static func from(_ pointer: UnsafeMutableRawPointer?) -> Callback {
            Unmanaged.fromOpaque(pointer!).takeUnretainedValue()
        }
    }

    private typealias Maker = Callback<(PixelRun) -> Void>
    private typealias Taker = Callback<(Int, Int, UnsafeBufferPointer<Pixel>) -> Void>

    private static var failure: ImagingError {
        let message = String(cString: photos_vips_message()).split(separator: "\n").first
        return Server.isCancelled()
            ? .cancelled : ImagingError(.unavailable, "libvips failed: \(message ?? "no reason")")
    }

    static func load() throws(ImagingError) {
        guard photos_load_lazy() else { throw .missingLibrary(package: "libvips") }
    }

    private init(_ handle: OpaquePointer?, at origin: SIMD2<Int>, dependencies: [AnyObject]) throws(ImagingError) {
        guard let handle else { throw Self.failure }
        self.handle = handle
        self.dependencies = dependencies
        area = PixelRect(origin: origin, sides: SIMD2(Int(photos_lazy_width(handle)), Int(photos_lazy_height(handle))))
    }

    /// An image that `make` computes from inputs of the same area. It is called on several threads at once.
    convenience init(_ area: PixelRect, inputs: [LazyImage] = [], make: @escaping (PixelRun) -> Void)
        throws(ImagingError)
    {
        precondition(inputs.count <= photos_lazy_most_inputs && inputs.allSatisfy { $0.area == area })
        let maker = Maker(make, for: area)
        let handle = photos_lazy_generate(
            Int32(area.width), Int32(area.height), inputs.map(\.handle), Int32(inputs.count),
            { context, x, y, count, inputs, output in
                let maker = Maker.from(context)
                let pixels = UnsafeMutableBufferPointer(
                    start: output?.assumingMemoryBound(to: Pixel.self), count: Int(count))
                maker.function(
                    PixelRun(x: maker.origin.x + Int(x), y: maker.origin.y + Int(y), inputs: inputs!, output: pixels))
            }, maker.pointer)
        try self.init(handle, at: area.origin, dependencies: inputs + [maker])
    }

    deinit { photos_lazy_release(handle) }

    /// The same pixels within another rectangle. What lies beyond this image is clear, or repeats its edges.
    func framed(to frame: PixelRect, repeatingEdges: Bool = false) throws(ImagingError) -> LazyImage {
        guard frame != area else { return self }
        // libvips wants the two to overlap. Moving this image up to the frame changes nothing in its repeated edge.
        let offset = (area.origin &- frame.origin).clamped(lowerBound: 1 &- area.sides, upperBound: frame.sides &- 1)
        let embedded = photos_lazy_embed(
            handle, Int32(offset.x), Int32(offset.y), Int32(frame.width), Int32(frame.height), repeatingEdges)
        return try derived(embedded, at: frame.origin)
    }

    func moved(to origin: SIMD2<Int>) throws(ImagingError) -> LazyImage {
        try derived(photos_lazy_embed(handle, 0, 0, Int32(area.width), Int32(area.height), false), at: origin)
    }

    /// One pixel for each box of pixels. The image's sides must be multiples of the box's.
    func shrunk(by box: SIMD2<Int>, at origin: SIMD2<Int>) throws(ImagingError) -> LazyImage {
        try derived(photos_lazy_shrink(handle, Int32(box.x), Int32(box.y)), at: origin)
    }

    /// A box of pixels for each pixel.
    func zoomed(by box: SIMD2<Int>, at origin: SIMD2<Int>) throws(ImagingError) -> LazyImage {
        try derived(photos_lazy_zoom(handle, Int32(box.x), Int32(box.y)), at: origin)
    }

    func resized(by scale: SIMD2<Double>, at origin: SIMD2<Int>) throws(ImagingError) -> LazyImage {
        try derived(photos_lazy_resize(handle, scale.x, scale.y), at: origin)
    }

    /// The same image, which keeps each pixel once it has been computed.
    func cached() throws(ImagingError) -> LazyImage { try derived(photos_lazy_cache(handle), at: area.origin) }

    func convolved(with weights: [Double]) throws(ImagingError) -> LazyImage {
        try derived(photos_lazy_convolve(handle, weights, Int32(weights.count)), at: area.origin)
    }

    /// The part of the transformed image that lies in `frame`.
    func transformed(by map: AffineMap, _ sampling: Sampling, to frame: PixelRect) throws(ImagingError) -> LazyImage {
        // libvips interpolates between the corners of pixels, where we mean their middles. Its nearest pixel is the
        // one that a point falls in.
        let firstPixel = SIMD2<Double>(area.origin) + (sampling == .nearest ? 0 : 0.5)
        let offset = map(firstPixel) - SIMD2<Double>(frame.origin) - 0.5
        let numbers = [map.xAxis.x, map.yAxis.x, map.xAxis.y, map.yAxis.y, offset.x, offset.y]
        let result = photos_lazy_affine(handle, numbers, Int32(frame.width), Int32(frame.height), sampling.rawValue)
        return try derived(result, at: frame.origin)
    }

    /// Computes every pixel. `take` gets runs of them on several threads at once, with their place in this image.
    func evaluate(threads: Int, take: @escaping (_ column: Int, _ row: Int, UnsafeBufferPointer<Pixel>) -> Void)
        throws(ImagingError)
    {
        let taker = Taker(take, for: area)
        defer { withExtendedLifetime((self, taker)) {} }
        let succeeded = photos_lazy_evaluate(
            handle, Int32(threads),
            { context, x, y, count, pixels in
                let run = UnsafeBufferPointer(start: pixels?.assumingMemoryBound(to: Pixel.self), count: Int(count))
                Taker.from(context).function(Int(x), Int(y), run)
            }, taker.pointer, Server.isCancelled)
        guard succeeded else { throw Self.failure }
    }

    private func derived(_ handle: OpaquePointer?, at origin: SIMD2<Int>) throws(ImagingError) -> LazyImage {
        try LazyImage(handle, at: origin, dependencies: [self])
    }
}
