import Foundation
import PhotosCore

/// One thing that can be found in pictures with a model, and the files that the model is made from.
package enum ModelKind: String, CaseIterable, Sendable {
    case content, faces, text

    /// Marks the installed files and the results. Change it when the same picture would give another result.
    package var version: String {
        switch self {
        case .content: "siglip2-1"
        case .faces: "yunet-dlib-1"
        case .text: "ppocr6-1"
        }
    }

    /// The networks, with their makers and licences.
    package var credit: String {
        switch self {
        case .content: "SigLIP2 by Google (Apache 2.0)"
        case .faces: "YuNet by Shiqi Yu (MIT), and dlib's face network by Davis King (CC0)"
        case .text: "PP-OCRv6 by PaddlePaddle (Apache 2.0)"
        }
    }

    /// About how much room the installed files take.
    package var installedBytes: Int { self == .content ? 410_000_000 : sources.map(\.byteCount).reduce(0, +) }

    package var sources: [ModelSource] {
        switch self {
        case .content: [.siglipWeights, .siglipTokenizer]
        case .faces: [.faceDetector, .faceDescriber]
        case .text: [.textDetector, .textReader]
        }
    }

    /// Writes the files that the model runs on, from its checked sources.
    func build(from source: (ModelSource) throws -> File, in folder: FilePath) throws {
        let files = FileSystem()
        func copy(_ wanted: ModelSource, to name: String) throws {
            try files.create(folder / name).write(source(wanted).readAll(), at: 0)
        }
        switch self {
        case .content:
            try SigLIPGraphs(weights: TensorFile(source(.siglipWeights))).write(in: folder)
            try copy(.siglipTokenizer, to: DescriptionModel.tokenizerName)
        case .faces:
            try copy(.faceDetector, to: FaceModel.detectorName)
            try DlibGraph.write(from: source(.faceDescriber), to: files.create(folder / FaceModel.describerName))
        case .text:
            try copy(.textDetector, to: TextModel.detectorName)
            try copy(.textReader, to: TextModel.readerName)
        }
    }
}

/// A file as a model's makers publish it.
package struct ModelSource: Hashable, Sendable {
    package let name: String
    /// The address of the folder that it is in.
    package let folder: String
    package let byteCount: Int
    package let sha256: String
    /// Whether it is published compressed, with `.bz2` after its name. The size and the hash are those of the content.
    package var isCompressed = false

    package var address: String { "\(folder)/\(name)\(isCompressed ? ".bz2" : "")" }

    private static let siglip =
        "https://huggingface.co/google/siglip2-base-patch16-224/resolve/75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
    private static let paddle = "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.10.0/onnx/PP-OCRv6"

    static let siglipWeights = ModelSource(
        name: "model.safetensors", folder: siglip, byteCount: 1_500_800_904,
        sha256: "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b")
    static let siglipTokenizer = ModelSource(
        name: "tokenizer.model", folder: siglip, byteCount: 4_241_003,
        sha256: "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2")
    static let faceDetector = ModelSource(
        name: "face_detection_yunet_2023mar.onnx",
        folder: "https://huggingface.co/opencv/face_detection_yunet/resolve/main", byteCount: 232_589,
        sha256: "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4")
    static let faceDescriber = ModelSource(
        name: "dlib_face_recognition_resnet_model_v1.dat",
        folder: "https://github.com/davisking/dlib-models/raw/master", byteCount: 22_466_066,
        sha256: "55533b28a95800a551ba546ba62fe69625c7e95a7061c338adffead08719da30", isCompressed: true)
    static let textDetector = ModelSource(
        name: "PP-OCRv6_det_small.onnx", folder: paddle + "/det", byteCount: 9_929_594,
        sha256: "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f")
    static let textReader = ModelSource(
        name: "PP-OCRv6_rec_small.onnx", folder: paddle + "/rec", byteCount: 21_234_383,
        sha256: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884")
}

/// A model is not installed.
package struct MissingModel: Error, CustomStringConvertible, LocalizedError {
    private let kind: ModelKind

    package init(kind: ModelKind) { self.kind = kind }

    package var description: String { "the \(kind) model is not installed: run `photokit models install`" }
    package var errorDescription: String? { description }
}
