import Foundation
import PhotosCore
import PhotosEngine

extension PHImageManager {
    /// Carries out an order in the delivery mode of `options`. Its closure turns each image into a handler's value.
    ///
    /// Asynchronous results arrive on `queue`, or on ``callbackQueue`` if that is nil.
    func deliver<Value>(
        _ order: Result<(ImageOrder, @Sendable (UIImage) -> Value), PhotoError>, options: PHImageRequestOptions?,
        on queue: DispatchQueue? = nil, to handler: @escaping (Delivery<Value>) -> Void
    ) -> PHImageRequestID {
        let id = RequestTable.nextID()
        let checked = order.map { order, value in
            var order = order
            order.cloud = CloudFetch(
                isAllowed: options?.isNetworkAccessAllowed, for: order.media.asset, id: id,
                handler: options?.progressHandler)
            return (order, value)
        }
        if options?.isSynchronous == true {
            let result = Result { () throws(PhotoError) in
                let (order, value) = try checked.get()
                return value(UIImage(try order.render().pixels))
            }
            handler(Delivery(id: id, result: result))
            return id
        }
        let queue = queue ?? callbackQueue
        switch checked {
        case .failure(let error): requests.open(id, on: queue, handler: handler).finish(.failure(error))
        case .success(let (order, value)) where options?.deliveryMode ?? .opportunistic != .opportunistic:
            order.render(for: requests.open(id, on: queue, handler: handler), as: value)
        case .success(let (order, value)):
            deliverOpportunistically(
                order, id: id, twice: options?.allowSecondaryDegradedImage == true, as: value, on: queue, to: handler)
        }
        return id
    }

    private func deliverOpportunistically<Value>(
        _ order: ImageOrder, id: PHImageRequestID, twice degradesTwice: Bool,
        as value: @escaping @Sendable (UIImage) -> Value, on queue: DispatchQueue,
        to handler: @escaping (Delivery<Value>) -> Void
    ) {
        if let final = order.remembered {
            return handler(Delivery(id: id, result: .success(value(UIImage(final.pixels)))))
        }
        // Open already, since the handler learns the ID from its first call and may cancel there.
        let pending = requests.open(id, on: queue, handler: handler)
        let renditions = order.media.renditions
        guard let first = try? order.rememberedDegraded?.pixels ?? renditions.thumbnail(of: order.request.resource)
        else {
            return order.render(for: pending, as: value)
        }
        handler(Delivery(id: id, result: .success(value(UIImage(first))), isDegraded: true))
        if pending.isCancelled { return }
        if order.remoteMovie == nil, renditions.isAnswered(order.request, byThumbnail: first) {
            let final = Rendition(pixels: first, isDegraded: false)
            order.remember(final)
            pending.finish(final, as: value)
        } else if degradesTwice {
            PriorityExecutor.reading.run {
                order.sendPreview(beating: first.size, to: pending, as: value)
                order.render(for: pending, as: value)
            }
        } else {
            order.render(for: pending, as: value)
        }
    }
}
