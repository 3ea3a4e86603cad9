import Foundation
import PhotosImaging

/// Lays an image's nodes out as the list that a worker takes. A node that is shared appears once.
struct GraphBuilder {
    private(set) var graph = FilterGraph()
    private(set) var inputs: [FilterInput] = []
    private var places: [ObjectIdentifier: Int] = [:]
    /// Nil for linear sRGB.
    private let workingSpace: ColorEncoding?

    init(_ root: ImageNode, workingSpace: ColorEncoding) throws(ImagingError) {
        self.workingSpace = workingSpace == .linear ? nil : workingSpace
        let last = try add(root)
        if let space = self.workingSpace { _ = append(.decode(space), to: last) }
    }

    /// Adds a node after its inputs, and returns its place.
    private mutating func add(_ node: ImageNode) throws(ImagingError) -> Int {
        if let place = places[ObjectIdentifier(node)] { return place }
        var earlier: [Int] = []
        for input in node.inputs { earlier.append(try add(input)) }
        let step = FilterGraph.Step(try operation(of: node), inputs: earlier, bounds: node.extent.pixelRect)
        var place = graph.append(step)
        // Pictures and generated colours enter in linear sRGB.
        if earlier.isEmpty, let workingSpace { place = append(.encode(workingSpace), to: place) }
        places[ObjectIdentifier(node)] = place
        return place
    }

    private mutating func operation(of node: ImageNode) throws(ImagingError) -> FilterOperation {
        switch node.content {
        case .operation(let operation):
            return operation
        case .source(let load):
            inputs.append(try load())
            return .source(inputs.count - 1)
        case .refused(let reason):
            throw ImagingError(.invalidRequest, "cannot render the image: \(reason)")
        }
    }

    private mutating func append(_ kernel: PixelKernel, to place: Int) -> Int {
        graph.append(FilterGraph.Step(.kernel(kernel), inputs: [place], bounds: graph.steps[place].bounds))
    }
}
