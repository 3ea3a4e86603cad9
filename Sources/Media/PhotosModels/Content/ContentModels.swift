import PhotosCore
import PhotosImaging

/// Turns a picture into a vector of length 1 that stands for what it shows. It belongs to one thread at a time.
package final class PictureModel {
    package static let vectorLength = 768
    /// A picture is squashed to a square of this side.
    package static let side = 224
    static let networkName = "pictures.onnx"

    private let worker: InferenceWorker

    package init(in models: ModelFolder) throws {
        worker = try InferenceWorker(networks: [models.open(Self.networkName, of: .content)])
    }

    package func vector(of picture: PixelBuffer) throws -> [Float] {
        let square = try picture.flattenedOnWhite().resized(to: PixelSize(width: Self.side, height: Self.side))
        return try worker.run(0, on: Tensor(square, as: .centredRGB))[0].values
    }
}

/// Turns words into a vector that lies near those of the pictures that they describe. It belongs to one thread at a
/// time.
package final class DescriptionModel {
    static let networkName = "texts.onnx"
    static let tokenizerName = "tokenizer.model"
    static let tokenTableName = "tokens.bin"
    /// A token's row in the table is a scale and then one byte for each number.
    static let tokenRowBytes = MemoryLayout<Float>.size + PictureModel.vectorLength

    private let worker: InferenceWorker
    private let tokenizer: Tokenizer
    private let tokenTable: File

    package init(in models: ModelFolder) throws {
        worker = try InferenceWorker(networks: [models.open(Self.networkName, of: .content)])
        tokenizer = Tokenizer(vocabulary: Array(try models.open(Self.tokenizerName, of: .content).readAll()))
        tokenTable = try models.open(Self.tokenTableName, of: .content)
    }

    package func vector(of text: String) throws -> [Float] {
        let rows = try tokenizer.tokens(of: text).flatMap(row)
        let input = Tensor(shape: [1, Tokenizer.length, PictureModel.vectorLength], values: rows)
        return try worker.run(0, on: input)[0].values
    }

    private func row(of token: Int) throws -> [Float] {
        let bytes = try tokenTable.read(count: Self.tokenRowBytes, at: token * Self.tokenRowBytes)
        let scale = bytes.withUnsafeBytes { $0.loadUnaligned(as: Float.self) }
        return bytes.suffix(PictureModel.vectorLength).map { Float(Int8(bitPattern: $0)) * scale }
    }
}
