// swift-tools-version: 6.2
import PackageDescription

/// A flag would do for one command, and the next one without it would build everything again.
let noWarnings: [SwiftSetting] =
    Context.environment["PHOTOKIT_NO_WARNINGS"] == nil ? [] : [.treatAllWarnings(as: .error)]
let strict = noWarnings + [.enableUpcomingFeature("ExistentialAny")]

/// For code that touches every byte or pixel, so that a debug build of a client is as fast as a release build.
let hot = strict + [.unsafeFlags(["-O"])]
let hotC: [CSetting] = [.unsafeFlags(["-O3"]), .headerSearchPath("../CShared")]

func module(
    _ name: String, _ dependencies: [Target.Dependency] = [], in folder: String = "Sources",
    settings: [SwiftSetting] = strict
) -> Target {
    .target(name: name, dependencies: dependencies, path: "\(folder)/\(name)", swiftSettings: settings)
}

func standIn(_ name: String, _ dependencies: [Target.Dependency]) -> Target {
    module(name, dependencies, in: "Sources/StandIns")
}

func system(_ name: String, pkgConfig: String, apt: String) -> Target {
    .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

func tests(_ name: String, _ dependencies: [Target.Dependency]) -> Target {
    .testTarget(name: name, dependencies: dependencies + ["PhotosTestSupport"], swiftSettings: strict)
}

let standIns: [Target.Dependency] = [
    "PhotosUIKit", "PhotosCoreGraphics", "PhotosCoreLocation", "PhotosUniformTypes", "PhotosImageIO",
    "PhotosAVFoundation",
]

let package = Package(
    name: "OpenPhotoKit",
    products: [
        .library(name: "Photos", targets: ["Photos"]),
        .library(name: "AssetsLibrary", targets: ["AssetsLibrary"]),
        .library(name: "PhotosAdapter", targets: ["PhotosAdapter"]),
        .library(name: "PhotosTesting", targets: ["PhotosTesting"]),
        .library(name: "PhotosManagement", targets: ["PhotosManagement"]),
        .executable(name: "photokit", targets: ["photokit"]),
        .executable(name: "photokit-worker", targets: ["photokit-worker"]),
    ],
    targets: [
        .executableTarget(
            name: "photokit", dependencies: ["Photos", "PhotosManagement", "PhotosGallery", "PhotosEditing"],
            swiftSettings: strict),
        // Without package access, the compiler holds these two to the public API.
        .target(
            name: "PhotosGallery", dependencies: ["Photos", "PhotosManagement", "PhotosEditing", "CPhotosServer"],
            exclude: ["Web"], packageAccess: false, swiftSettings: strict, plugins: ["GalleryFilesPlugin"]),
        .target(name: "PhotosEditing", dependencies: ["Photos"], packageAccess: false, swiftSettings: strict),
        .plugin(name: "GalleryFilesPlugin", capability: .buildTool()),
        .target(name: "CPhotosServer"),
        module("PhotosAdapter", ["AssetsLibrary", "Photos"]),
        module("AssetsLibrary", ["Photos", "PhotosEngine"]),
        module("PhotosTesting", ["PhotosManagement", "Photos", "PhotosEngine"]),
        module("PhotosManagement", ["Photos", "PhotosEngine"]),
        module("Photos", ["PhotosEngine", "CPhotosEnums"] + standIns),
        .target(name: "CPhotosEnums"),

        standIn("PhotosAVFoundation", ["PhotosCoreGraphics", "PhotosUniformTypes", "PhotosImaging", "PhotosFormats"]),
        standIn("PhotosUIKit", ["PhotosCoreGraphics", "PhotosImaging", "PhotosFormats"]),
        standIn(
            "PhotosImageIO",
            ["PhotosCoreGraphics", "PhotosUniformTypes", "PhotosImaging", "PhotosFormats", "CPhotosZlib"]),
        module("PhotosCoreGraphics", ["PhotosImaging"], in: "Sources/StandIns", settings: hot),
        standIn("PhotosCoreLocation", ["PhotosCore"]),
        standIn("PhotosUniformTypes", ["PhotosFormats"]),

        module("PhotosEngine", ["PhotosCatalog", "PhotosImaging", "PhotosFormats", "PhotosRemote"]),
        module("PhotosRemote", ["PhotosCore", "CPhotosHTTP"]),
        module("PhotosCatalog", ["PhotosCore", "CPhotosSQLite", "CPhotosSystem"]),
        .target(
            name: "PhotosImaging", dependencies: ["PhotosWorkerProtocol"], swiftSettings: strict,
            plugins: ["PhotosWorkerPlugin"]),
        .plugin(name: "PhotosWorkerPlugin", capability: .buildTool(), dependencies: ["photokit-worker"]),
        .executableTarget(
            name: "photokit-worker",
            dependencies: ["PhotosWorkerProtocol", "PhotosFormats", "PhotosHEVC", "CPhotosCodecs", "CPhotosLCMS"],
            swiftSettings: strict),
        module("PhotosHEVC", ["CPhotosHEVC"], settings: hot),
        module("PhotosWorkerProtocol", ["PhotosPixels", "CPhotosChannel"]),
        module("PhotosPixels", ["PhotosCore", "CPhotosPixels", "CPhotosZlib"], settings: hot),
        module("PhotosFormats", ["PhotosCore", "CPhotosZlib"], settings: hot),
        module("PhotosCore", ["CPhotosSystem"]),

        .target(name: "CPhotosSystem"),
        .target(name: "CPhotosChannel"),
        .target(name: "CPhotosHTTP"),
        .target(name: "CPhotosHEVC", cSettings: hotC),
        .target(
            name: "CPhotosPixels", dependencies: ["CPhotosJPEG"], cSettings: hotC, linkerSettings: [.linkedLibrary("m")]
        ),
        .target(
            name: "CPhotosCodecs", dependencies: ["CPhotosPixels", "CPhotosGLib"], cSettings: hotC),
        // FFmpeg, libvips and LibRaw are loaded at run time, and pkg-config would link them. Their headers lie in the
        // default search path, apart from those of GLib.
        system("CPhotosGLib", pkgConfig: "glib-2.0", apt: "libvips-dev"),
        system("CPhotosLCMS", pkgConfig: "lcms2", apt: "liblcms2-dev"),
        system("CPhotosJPEG", pkgConfig: "libjpeg", apt: "libjpeg-dev"),
        system("CPhotosZlib", pkgConfig: "zlib", apt: "zlib1g-dev"),
        system("CPhotosSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),

        .executableTarget(
            name: "model-benchmark", dependencies: ["Photos", "PhotosEngine"], path: "Benchmarks/Model",
            swiftSettings: strict),
        .executableTarget(
            name: "thumbnail-benchmark", dependencies: ["Photos", "PhotosEngine"], path: "Benchmarks/Images",
            swiftSettings: strict),
        .executableTarget(
            name: "testing-benchmark", dependencies: ["PhotosTesting"], path: "Benchmarks/TestKit",
            swiftSettings: strict),
        module("PhotosTestSupport", ["PhotosCore"], in: "Tests"),
        tests("PhotosFormatsTests", ["PhotosFormats"]),
        tests("PhotosImagingTests", ["PhotosImaging", "PhotosHEVC", "PhotosFormats"]),
        tests("PhotosRemoteTests", ["PhotosRemote"]),
        tests("PhotosEngineTests", ["PhotosEngine"]),
        tests("StandInTests", standIns),
        tests("PhotosTests", ["Photos", "PhotosManagement"]),
        tests("AssetsLibraryTests", ["PhotosAdapter", "PhotosTesting"]),
        tests("PhotosTestingTests", ["PhotosTesting"]),
        .executableTarget(name: "stress", dependencies: ["Photos", "PhotosTestSupport"], path: "Tests/Stress"),
        tests("DurabilityTests", ["PhotosManagement", "CPhotosSQLite"]),
        tests("CommandTests", ["photokit", "Photos"]),
    ]
)

// The benchmarks share the release build of the examples, which can ask only for products.
if Context.environment["PHOTOKIT_BENCHMARKS"] != nil {
    package.products += ["model-benchmark", "thumbnail-benchmark"].map { .executable(name: $0, targets: [$0]) }
}

// It links only with libFuzzer, as scripts/fuzz builds it.
if Context.environment["PHOTOKIT_FUZZ"] != nil {
    package.targets += [
        .systemLibrary(name: "CLibFuzzer", path: "Tests/Fuzz/CLibFuzzer"),
        .executableTarget(
            name: "fuzz", dependencies: ["CLibFuzzer", "PhotosManagement", "PhotosTestSupport"], path: "Tests/Fuzz/fuzz"
        ),
    ]
}
