import PhotosCatalog
import PhotosCore
import PhotosImaging

extension Renditions {
    private static let recentLimit = 4096
    /// A thumbnail has a signal-to-noise ratio of 31 dB or more at its own size, and over 35 dB once reduced by this
    /// much.
    private static let fineReduction = 2.5

    /// The grid thumbnail, which is made now if the cache lacks it.
    package func thumbnail(of resource: ResourceRecord, range: ColorRange = .standard) throws(PhotoError) -> PixelBuffer
    {
        if let known = resource.blob.flatMap({ thumbnails.pixels(of: $0.hash, range: range) }) { return known }
        return try makeThumbnail(of: resource, range: range, allowsNetwork: false, ticket: WorkTicket())
    }

    /// Whether a request's answer is the thumbnail just as it is.
    package func isAnswered(_ request: RenditionRequest, byThumbnail thumbnail: PixelBuffer) -> Bool {
        guard let plan = request.plan, thumbnailSuffices(for: request) else { return false }
        return request.framing.isExact
            ? thumbnail.size == plan.size && plan.area.size == plan.picture : thumbnail.size.covers(plan.wholeSize)
    }

    /// The largest preview, when even that is too small for a request.
    package func degradedPreview(for request: RenditionRequest) -> PixelBuffer? {
        guard let hash = request.resource.blob?.hash, let preview = largestPreview(of: hash, for: request) else {
            return nil
        }
        return finished(request, from: preview) == nil ? preview : nil
    }

    /// Answers a request from the cache. Nil when the original must be decoded.
    func cached(_ request: RenditionRequest) -> Rendition? {
        guard let hash = request.resource.blob?.hash else { return nil }
        let range = request.color.range
        if let needed = request.plan?.wholeSize, request.framing != .full {
            // A missing thumbnail is made again, in preference to reading a larger preview each time.
            let source =
                thumbnailSuffices(for: request)
                ? thumbnails.pixels(of: hash, range: range) : preview(of: hash, atLeast: needed, for: request)
            if let source, let rendition = finished(request, from: source) { return rendition }
        }
        guard request.acceptsDegraded,
            let best = largestPreview(of: hash, for: request) ?? thumbnails.pixels(of: hash, range: range)
        else { return nil }
        return finished(request, from: best) ?? Rendition(pixels: best, isDegraded: true)
    }

    /// When the original is not on this machine, a preview with fewer colours is better than an error or a download.
    private func preview(of hash: ContentHash, atLeast size: PixelSize, for request: RenditionRequest) -> PixelBuffer? {
        var found = previews.pixels(of: hash, atLeast: size, in: [request.color.range])
        if found == nil, !resourceFiles.isPresent(request.resource) {
            found = previews.pixels(of: hash, atLeast: size, in: ColorRange.allCases.reversed())
        }
        return try? found.map(request.color.applied)
    }

    private func largestPreview(of hash: ContentHash, for request: RenditionRequest) -> PixelBuffer? {
        try? previews.largest(of: hash).map(request.color.applied)
    }

    /// Decodes the original.
    ///
    /// - Parameter isBrowsing: Whether the picture is likely to be wanted again. One pass over a library, such as
    ///   an export, would only be slowed by writing previews and would push useful ones out.
    func decoded(_ request: RenditionRequest, ticket: WorkTicket, isBrowsing: Bool) throws(PhotoError) -> Rendition {
        if request.acceptsDegraded || thumbnailSuffices(for: request) {
            let small = try makeThumbnail(
                of: request.resource, range: request.color.range, allowsNetwork: request.allowsNetwork, ticket: ticket)
            if let rendition = finished(request, from: small) { return rendition }
            if request.acceptsDegraded { return Rendition(pixels: small, isDegraded: true) }
        }
        let (file, hash) = try open(request.resource, allowsNetwork: request.allowsNetwork)
        let keeps = (wasDecodedLately(hash) || isBrowsing) && request.framing.crop == nil && request.framing != .full
        /// Decodes the original for a picture of this size, and keeps a preview of it when one is allowed.
        func render(for size: PixelSize) throws(ImagingError) -> DecodedPicture {
            let plan = request.framing.plan(for: size)
            let keepsWhole = keeps && Previews.admits(plan.wholeSize)
            var wanted = keepsWhole ? RenderRequest(target: .exact(plan.wholeSize)) : plan.renderRequest
            wanted.range = request.color.range
            // What is too fine for the grid's thumbnail is too fine for the camera's.
            wanted.previews = request.framing.isFine || wanted.range != .standard ? .good : .any
            var picture = try decoder.decode(file, hash: hash, wanted, ticket: ticket)
            guard keepsWhole else { return picture }
            let hasTrueShape = request.framing.plan(for: picture.facts.sourceSize).wholeSize == plan.wholeSize
            if hasTrueShape { previews.keep(picture.pixels, of: hash, range: wanted.range) }
            picture.pixels = try plan.cut(from: picture.pixels)
            return picture
        }
        do {
            let stated = request.resource.size.isEmpty ? PixelSize(square: 1) : request.resource.size
            var picture = try render(for: stated)
            // The catalog may hold only what a camera or another library claimed.
            let used = request.framing.plan(for: stated)
            let right = request.framing.plan(for: picture.facts.sourceSize)
            if picture.pixels.size != right.size || used.renderRequest.crop != right.renderRequest.crop {
                picture = try render(for: right.picture)
            }
            return Rendition(pixels: try request.color.applied(to: picture.pixels), isDegraded: false)
        } catch {
            throw error.photoError
        }
    }

    /// Answers a request from a picture that is already decoded. Nil when that is too small, or when the request is for
    /// the full size, which always comes from the original, however small that is.
    private func finished(_ request: RenditionRequest, from source: PixelBuffer) -> Rendition? {
        guard let plan = request.plan, request.framing != .full, source.size.covers(plan.wholeSize) else { return nil }
        let pixels = request.framing.isExact ? try? plan.cut(from: source) : source
        return pixels.map { Rendition(pixels: $0, isDegraded: false) }
    }

    func thumbnailSuffices(for request: RenditionRequest) -> Bool {
        guard let plan = request.plan, request.framing != .full else { return false }
        let thumbnail = Thumbnails.size(for: plan.picture)
        guard thumbnail.covers(plan.wholeSize) else { return false }
        let isFineEnough = !request.framing.isFine || thumbnail.covers(plan.wholeSize.scaled(by: Self.fineReduction))
        // A thumbnail has 8 bits, and no gain map.
        if isFineEnough, [.standard, .wide].contains(request.color.range) { return true }
        // When the original is not on this machine, a thumbnail of the right size is better than an error or a
        // download.
        return !resourceFiles.isPresent(request.resource)
    }

    private func makeThumbnail(of resource: ResourceRecord, range: ColorRange, allowsNetwork: Bool, ticket: WorkTicket)
        throws(PhotoError) -> PixelBuffer
    {
        let (file, hash) = try open(resource, allowsNetwork: allowsNetwork)
        do {
            let pixels = try thumbnails.render(file, hash: hash, ticket: ticket).pixels
            // It is written now, since a short-lived program would end before the batch was due.
            try? thumbnails.flush()
            return try pixels.limited(to: range)
        } catch {
            throw error.photoError
        }
    }

    /// Opens a resource's file and returns it with its hash. Throws if it is known not to decode.
    func open(_ resource: ResourceRecord, allowsNetwork: Bool) throws(PhotoError) -> (File, ContentHash) {
        let file = try resourceFiles.open(resource, allowsNetwork: allowsNetwork)
        guard let hash = resource.blob?.hash else { throw PhotoError(.internalError, "\(file.path) has no hash") }
        if let reason = decoder.knownFailure(of: hash) {
            throw PhotoError(.invalidResource, "cannot decode \(file.path): \(reason)")
        }
        return (file, hash)
    }

    /// Records a decode of this file, and returns whether there was another one lately.
    func wasDecodedLately(_ hash: ContentHash) -> Bool {
        recentlyDecoded.withLock { recent in
            if recent.count >= Self.recentLimit { recent.removeAll(keepingCapacity: true) }
            return !recent.insert(hash).inserted
        }
    }
}
