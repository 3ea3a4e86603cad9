import Foundation
import PhotosCore
import PhotosEngine

extension PHImageManager {
    /// Runs a job in the delivery mode of `options`. Its closure turns each image into a handler's value.
    ///
    /// Asynchronous results arrive on `queue`, or on ``callbackQueue`` if that is nil.
    func deliver<Value>(
        _ job: Result<(ImageJob, @Sendable (UIImage) -> Value), PhotoError>, options: PHImageRequestOptions?,
        on queue: DispatchQueue? = nil, to handler: @escaping (Delivery<Value>) -> Void
    ) -> PHImageRequestID {
        let id = RequestTable.nextID()
        let checked = job.map { job, value in
            var job = job
            job.cloud = CloudFetch(
                isAllowed: options?.isNetworkAccessAllowed, for: job.media.asset, id: id,
                handler: options?.progressHandler)
            return (job, value)
        }
        if options?.isSynchronous == true {
            let result = Result { () throws(PhotoError) in
                let (job, value) = try checked.get()
                return value(UIImage(try job.render().pixels))
            }
            handler(Delivery(id: id, result: result))
            return id
        }
        let queue = queue ?? callbackQueue
        switch checked {
        case .failure(let error): requests.open(id, on: queue, handler: handler).finish(.failure(error))
        case .success(let (job, value)) where options?.deliveryMode ?? .opportunistic != .opportunistic:
            job.render(for: requests.open(id, on: queue, handler: handler), as: value)
        case .success(let (job, value)):
            deliverOpportunistically(
                job, id: id, twice: options?.allowSecondaryDegradedImage == true, as: value, on: queue, to: handler)
        }
        return id
    }

    /// Delivers the final image at once if it is cached. Otherwise it delivers a degraded one if there is one, and the
    /// final one later.
    private func deliverOpportunistically<Value>(
        _ job: ImageJob, id: PHImageRequestID, twice degradesTwice: Bool,
        as value: @escaping @Sendable (UIImage) -> Value, on queue: DispatchQueue,
        to handler: @escaping (Delivery<Value>) -> Void
    ) {
        if let final = job.cached {
            return handler(Delivery(id: id, result: .success(value(UIImage(final.pixels)))))
        }
        // The request is registered first, since the handler learns the ID from its first call and may cancel there.
        let pending = requests.open(id, on: queue, handler: handler)
        let renditions = job.media.renditions
        let range = job.request.color.range
        guard
            let first = try? job.cachedDegraded?.pixels ?? renditions.thumbnail(of: job.request.resource, range: range)
        else {
            return job.render(for: pending, as: value)
        }
        handler(Delivery(id: id, result: .success(value(UIImage(first))), isDegraded: true))
        if pending.isCancelled { return }
        if job.remoteMovie == nil, renditions.isAnswered(job.request, byThumbnail: first) {
            let final = Rendition(pixels: first, isDegraded: false)
            job.cache(final)
            pending.finish(final, as: value)
        } else if degradesTwice {
            PriorityExecutor.reading.run {
                job.sendPreview(beating: first.size, to: pending, as: value)
                job.render(for: pending, as: value)
            }
        } else {
            job.render(for: pending, as: value)
        }
    }
}
