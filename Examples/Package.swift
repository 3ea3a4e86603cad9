// swift-tools-version: 6.2
import PackageDescription

func example(_ name: String) -> Target {
    .executableTarget(name: name, dependencies: [.product(name: "Photos", package: "OpenPhotoKit")])
}

let package = Package(
    name: "Examples",
    dependencies: [.package(name: "OpenPhotoKit", path: "..")],
    targets: [example("sample-photos"), example("contact-sheet"), example("scroll-grid"), example("export-video")]
)
