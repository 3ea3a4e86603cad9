// swift-tools-version: 6.2
import PackageDescription

func product(_ name: String) -> Target.Dependency {
    .product(name: name, package: "OpenPhotoKit", condition: .when(platforms: [.linux]))
}

func example(_ name: String, using module: String = "Photos") -> Target {
    .executableTarget(name: name, dependencies: [product(module)])
}

/// Most code for an iPhone is still written in this mode.
let iPhoneCode: [SwiftSetting] = [.swiftLanguageMode(.v5)]

let package = Package(
    name: "Examples",
    dependencies: [.package(name: "OpenPhotoKit", path: "..")],
    targets: [
        example("sample-photos"), example("contact-sheet"), example("album-list", using: "PhotosAdapter"),
        example("detail-page"), example("watch-list"), example("scroll-grid"), example("cloud-photo"),
        example("export-video"),
        .executableTarget(
            name: "photo-editor", dependencies: [product("Photos"), product("CoreImage")], swiftSettings: iPhoneCode),
        .executableTarget(
            name: "live-photo-editor",
            dependencies: ["Photos", "CoreImage", "AVFoundation", "ImageIO", "UniformTypeIdentifiers"].map(product),
            swiftSettings: iPhoneCode),
        .target(name: "PickerModel", dependencies: [product("Photos"), product("UIKit")], swiftSettings: iPhoneCode),
        .testTarget(
            name: "PickerModelTests", dependencies: ["PickerModel", product("PhotosTesting")], swiftSettings: iPhoneCode
        ),
    ]
)
