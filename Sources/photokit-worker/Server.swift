import Foundation
import PhotosCore
import PhotosPixels
import PhotosWorkerProtocol

enum Server {
    static let channel = Channel(File(adopting: STDIN_FILENO, path: "the host"))

    static func run() {
        try? channel.send(WorkerMessage.hello(version: workerProtocolVersion))
        while let frame = try? channel.receive(HostMessage.self) {
            guard case .job(let job, _, _) = frame.message, let file = frame.file else { continue }
            do {
                guard case .render(let request) = job else { throw ImagingError(.undecodable, "unknown format") }
                let source = try PixelBuffer(jpeg: file.readAll())
                let crop = request.crop ?? PixelRect(source.size)
                let size =
                    switch request.target {
                    case .full: crop.size
                    case .fit(let box): crop.size.fitting(box)
                    case .cover(let box): crop.size.covering(box)
                    case .exact(let size): size
                    }
                let pixels = try source.resized(to: size, crop: crop)
                let bytes =
                    switch request.output {
                    case .pixels: pixels.bytes
                    case .jpeg(let quality): try pixels.jpegData(quality: quality)
                    case .png: try pixels.pngData()
                    }
                let facts = RenderFacts(
                    size: size, orientation: .up, sourceSize: source.size, hasAlpha: false, warning: nil, time: nil)
                try channel.send(WorkerMessage.rendered(facts), file: SealedFile.make(bytes))
            } catch {
                try? channel.send(WorkerMessage.failed(ImagingError(.undecodable, "\(error)")))
            }
        }
    }
}
