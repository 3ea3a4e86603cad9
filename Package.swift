// swift-tools-version: 6.2
import Foundation
import PackageDescription

/// A flag would do for one command, and the next one without it would build everything again.
let noWarnings: [SwiftSetting] =
    Context.environment["PHOTOKIT_NO_WARNINGS"] == nil ? [] : [.treatAllWarnings(as: .error)]
let strict = noWarnings + [.enableUpcomingFeature("ExistentialAny")]

/// For code that touches every pixel, so that a client's debug build makes pictures as fast as its release build. It takes
/// four times as long to compile.
let hot = strict + [.unsafeFlags(["-O"])]
let hotC: [CSetting] = [.unsafeFlags(["-O3"]), .headerSearchPath("../CShared")]

/// Returns the flags that say where the headers of some libraries lie. It is for those that the worker loads at run
/// time, since a system library target would also link them.
func headerFlags(of libraries: [String]) -> [String] {
    let output = Pipe()
    let query = Process()
    query.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    query.arguments = ["pkg-config", "--silence-errors", "--cflags-only-I"] + libraries
    query.standardOutput = output
    query.standardError = FileHandle.nullDevice
    // Where it fails, the compiler names the header that it misses.
    guard (try? query.run()) != nil else { return [] }
    let printed = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
    return printed.split(whereSeparator: \.isWhitespace).map(String.init)
}

// SwiftPM remembers what a manifest has said, and may first run it before the libraries are installed. So the places that
// Debian and Fedora use follow what pkg-config knows.
let codecHeaders =
    headerFlags(of: ["libavcodec", "libavformat", "libswscale", "glib-2.0"])
    + ["-I/usr/include/ffmpeg", "-I/usr/include/glib-2.0"]
    + ["lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu"].map { "-I/usr/\($0)/glib-2.0/include" }

/// A folder of `Sources`. A module may import only from its own layer and those below it, which `scripts/check-layers`
/// checks.
struct Layer {
    let folder: String

    func path(of name: String) -> String { "Sources/\(folder)/\(name)" }

    func module(_ name: String, _ dependencies: [Target.Dependency] = [], settings: [SwiftSetting]) -> Target {
        .target(name: name, dependencies: dependencies, path: path(of: name), swiftSettings: settings)
    }

    func c(_ name: String, _ dependencies: [Target.Dependency] = [], settings: [CSetting]? = nil) -> Target {
        .target(name: name, dependencies: dependencies, path: path(of: name), cSettings: settings)
    }

    func system(_ name: String, pkgConfig: String, apt: String) -> Target {
        .systemLibrary(name: name, path: path(of: name), pkgConfig: pkgConfig, providers: [.apt([apt])])
    }
}

func layer(_ folder: String, _ targets: (Layer) -> [Target]) -> [Target] { targets(Layer(folder: folder)) }

func tests(_ name: String, _ dependencies: [Target.Dependency]) -> Target {
    .testTarget(name: name, dependencies: dependencies + ["PhotosTestSupport"], swiftSettings: strict)
}

let standIns: [Target.Dependency] = [
    "PhotosUIKit", "PhotosCoreGraphics", "PhotosCoreLocation", "PhotosUniformTypes", "PhotosImageIO",
    "PhotosAVFoundation", "PhotosCoreImage", "PhotosFoundation", "PhotosReplacements",
]

/// Apple's own module names, each with the modules that it re-exports. Each is a product of its own, because a module
/// that has been built turns on `canImport` in every target of that build.
let appleNames: KeyValuePairs<String, [Target.Dependency]> = [
    "UIKit": ["PhotosUIKit", "PhotosCoreImage", "PhotosPickers"],
    "AppKit": ["PhotosUIKit", "PhotosCoreImage"],
    "Cocoa": ["AppKit"],
    "SwiftUI": ["PhotosUIKit", "PhotosCoreImage", "PhotosPickers"],
    "PhotosUI": ["Photos", "PhotosPickers"],
    "AVFoundation": ["PhotosAVFoundation", "PhotosImageIO"],
    "CoreMedia": ["PhotosAVFoundation"],
    "CoreVideo": ["PhotosCoreVideo"],
    "CoreGraphics": ["PhotosCoreGraphics"],
    "CoreImage": ["PhotosCoreImage"],
    "Vision": ["PhotosCoreImage", "PhotosModels"],
    "ImageIO": ["PhotosImageIO"],
    "CoreLocation": ["PhotosCoreLocation"],
    "UniformTypeIdentifiers": ["PhotosUniformTypes"],
    "CoreServices": ["PhotosUniformTypes"],
    "MobileCoreServices": ["PhotosUniformTypes"],
    "os": [],
    "OSLog": ["os"],
    "SQLite3": ["CPhotosSQLite"],
    "CommonCrypto": ["CPhotosDigests"],
]

let programs = layer("Programs") { layer in
    [
        .executableTarget(
            name: "photokit",
            dependencies: ["Photos", "PhotosManagement", "PhotosSearch", "PhotosGallery", "PhotosEditing"],
            path: layer.path(of: "photokit"), swiftSettings: strict),
        // Without package access, the compiler holds it to the public API.
        .target(
            name: "PhotosGallery",
            dependencies: [
                "Photos", "PhotosManagement", "PhotosSearch", "PhotosEditing", "CPhotosServer", "CPhotosPasswords",
                "CPhotosQRCode",
            ],
            path: layer.path(of: "PhotosGallery"), exclude: ["Web"], packageAccess: false, swiftSettings: strict,
            plugins: ["GalleryFilesPlugin"]),
        layer.c("CPhotosServer"),
        layer.system("CPhotosPasswords", pkgConfig: "libsodium", apt: "libsodium-dev"),
        layer.system("CPhotosQRCode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
    ]
}

let frameworks = layer("Frameworks") { layer in
    appleNames.flatMap { name, dependencies -> [Target] in
        // A Swift module has no submodules, so `import UIKit.UIImage` finds an empty one of Clang's.
        let submodules = Target.systemLibrary(name: "\(name)Submodules", path: layer.path(of: name) + "/Submodules")
        let module = Target.target(
            name: name, dependencies: dependencies + [.target(name: submodules.name)], path: layer.path(of: name),
            exclude: ["Submodules"], swiftSettings: strict)
        return [module, submodules]
    } + [layer.system("CPhotosDigests", pkgConfig: "libcrypto", apt: "libssl-dev")]
}

let api = layer("API") { layer in
    [
        layer.module("PhotosEditing", ["Photos", "PhotosImaging"], settings: strict),
        layer.module("PhotosAdapter", ["AssetsLibrary", "Photos"], settings: strict),
        layer.module("AssetsLibrary", ["Photos", "PhotosEngine"], settings: strict),
        layer.module(
            "PhotosTesting", ["PhotosManagement", "PhotosPickers", "Photos", "PhotosEngine"], settings: strict),
        layer.module("PhotosPickers", ["Photos", "PhotosEngine"], settings: strict),
        layer.module(
            "PhotosManagement", ["Photos", "PhotosImport", "PhotosFolderExport", "PhotosPlaces", "PhotosEngine"],
            settings: strict),
        layer.module("PhotosSearch", ["Photos", "PhotosAnalysis"], settings: strict),
        layer.module("Photos", ["PhotosEngine", "CPhotosEnums"] + standIns, settings: strict),
        layer.c("CPhotosEnums"),
    ]
}

let appleSDK = layer("AppleSDK") { layer in
    [
        layer.module(
            "PhotosAVFoundation", ["PhotosCoreVideo", "PhotosUniformTypes", "PhotosImaging", "PhotosFormats"],
            settings: strict),
        layer.module("PhotosUIKit", ["PhotosCoreImage", "PhotosImageIO", "PhotosImaging"], settings: strict),
        layer.module("PhotosCoreImage", ["PhotosImageIO", "PhotosCoreVideo", "PhotosImaging"], settings: strict),
        layer.module("PhotosCoreVideo", ["PhotosCoreGraphics"], settings: strict),
        layer.module(
            "PhotosImageIO",
            ["PhotosCoreGraphics", "PhotosUniformTypes", "PhotosImaging", "PhotosFormats", "CPhotosZlib"],
            settings: hot),
        layer.module("PhotosCoreGraphics", ["PhotosFoundation", "PhotosImaging"], settings: hot),
        layer.module("PhotosCoreLocation", ["PhotosFoundation", "PhotosEngine"], settings: strict),
        layer.module("PhotosUniformTypes", ["PhotosFoundation", "PhotosFormats"], settings: strict),
        layer.module("PhotosFoundation", ["PhotosReplacements", "PhotosCore"], settings: strict),
        layer.module("PhotosReplacements", settings: strict),
    ]
}

let features = layer("Features") { layer in
    [
        layer.module("PhotosImport", ["PhotosFolderExport", "PhotosEngine", "CPhotosSystem"], settings: strict),
        layer.module("PhotosAnalysis", ["PhotosEngine", "PhotosModels", "CPhotosVectors"], settings: hot),
        layer.c("CPhotosVectors", settings: [.unsafeFlags(["-O3"])]),
        layer.module("PhotosFolderExport", ["PhotosEngine"], settings: strict),
        layer.module("PhotosPlaces", ["PhotosEngine"], settings: hot),
    ]
}

let library = layer("Library") { layer in
    [
        layer.module(
            "PhotosEngine", ["PhotosCatalog", "PhotosImaging", "PhotosFormats", "PhotosRemote", "CPhotosArchive"],
            settings: strict),
        layer.c("CPhotosArchive"),
        layer.module(
            "PhotosRemote", ["PhotosCore", "PhotosFormats", "CPhotosHTTP", "CPhotosCrypto"], settings: strict),
        layer.c("CPhotosHTTP"),
        layer.module(
            "PhotosCatalog", ["PhotosCore", "CPhotosSQLite", "CPhotosWALGuard", "CPhotosSystem"], settings: strict),
        layer.c("CPhotosWALGuard", ["CPhotosSQLite"]),
        layer.system("CPhotosSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
    ]
}

let media = layer("Media") { layer in
    [
        layer.module("PhotosModels", ["PhotosImaging"], settings: hot),
        .target(
            name: "PhotosImaging", dependencies: ["PhotosWorkerProtocol", "PhotosFormats"],
            path: layer.path(of: "PhotosImaging"), swiftSettings: strict, plugins: ["PhotosWorkerPlugin"]),
        .executableTarget(
            name: "photokit-worker",
            dependencies: [
                "PhotosWorkerProtocol", "PhotosFormats", "PhotosHEVC", "CPhotosCodecs", "CPhotosLCMS",
                "CPhotosInference",
            ],
            path: layer.path(of: "photokit-worker"),
            swiftSettings: strict + [.unsafeFlags(codecHeaders.flatMap { ["-Xcc", $0] })]),
        layer.c("CPhotosInference"),
        layer.c(
            "CPhotosCodecs", ["CPhotosPixels", "CPhotosSeccomp"],
            settings: hotC + [.unsafeFlags(codecHeaders)]),
        layer.system("CPhotosSeccomp", pkgConfig: "libseccomp", apt: "libseccomp-dev"),
        layer.module("PhotosHEVC", ["CPhotosHEVC"], settings: hot),
        layer.c("CPhotosHEVC", settings: hotC),
        layer.module("PhotosWorkerProtocol", ["PhotosPixels", "PhotosFilters", "CPhotosChannel"], settings: strict),
        layer.module("PhotosFilters", ["PhotosPixels"], settings: hot),
        layer.c("CPhotosChannel"),
        layer.module("PhotosPixels", ["PhotosCore", "CPhotosPixels", "CPhotosZlib"], settings: hot),
        .target(
            name: "CPhotosPixels", dependencies: ["CPhotosJPEG"], path: layer.path(of: "CPhotosPixels"),
            cSettings: hotC, linkerSettings: [.linkedLibrary("m")]),
        layer.module("PhotosFormats", ["PhotosCore", "CPhotosZlib"], settings: strict),
        // Its module map links it. What pkg-config says has plugins too, and a flag that SwiftPM warns of.
        .systemLibrary(name: "CPhotosLCMS", path: layer.path(of: "CPhotosLCMS"), providers: [.apt(["liblcms2-dev"])]),
        layer.system("CPhotosJPEG", pkgConfig: "libjpeg", apt: "libjpeg-dev"),
        layer.system("CPhotosZlib", pkgConfig: "zlib", apt: "zlib1g-dev"),
    ]
}

let base = layer("Base") { layer in
    [
        layer.module("PhotosCore", ["CPhotosSystem", "CPhotosCrypto"], settings: strict),
        layer.c("CPhotosCrypto"),
        layer.c("CPhotosSystem"),
    ]
}

let plugins: [Target] = [
    .plugin(name: "GalleryFilesPlugin", capability: .buildTool()),
    .plugin(name: "PhotosWorkerPlugin", capability: .buildTool(), dependencies: ["photokit-worker"]),
]

let testsAndBenchmarks: [Target] = [
    .executableTarget(
        name: "model-benchmark", dependencies: ["PhotosSearch", "PhotosEngine"], path: "Benchmarks/Model",
        swiftSettings: strict),
    .executableTarget(
        name: "thumbnail-benchmark", dependencies: ["Photos", "PhotosEngine"], path: "Benchmarks/Images",
        swiftSettings: strict),
    .executableTarget(
        name: "testing-benchmark", dependencies: ["PhotosTesting"], path: "Benchmarks/TestKit",
        swiftSettings: strict),
    .target(
        name: "PhotosTestSupport", dependencies: ["PhotosCore"], path: "Tests/PhotosTestSupport",
        swiftSettings: strict),
    tests("PhotosFormatsTests", ["PhotosFormats"]),
    tests("PhotosImagingTests", ["PhotosImaging", "PhotosHEVC", "PhotosFormats"]),
    tests("PhotosRemoteTests", ["PhotosRemote"]),
    tests("PhotosEngineTests", ["PhotosEngine"]),
    tests("StandInTests", standIns),
    tests("PhotosTests", ["Photos", "PhotosManagement"]),
    tests("PhotosSearchTests", ["PhotosSearch", "PhotosManagement", "PhotosTesting"]),
    tests("AssetsLibraryTests", ["PhotosAdapter", "PhotosTesting"]),
    tests("FrameworkTests", ["PhotosTesting"] + appleNames.map { .target(name: $0.key) }),
    tests("PhotosTestingTests", ["PhotosTesting"]),
    .executableTarget(name: "stress", dependencies: ["Photos", "PhotosTestSupport"], path: "Tests/Stress"),
    tests("DurabilityTests", ["PhotosManagement", "PhotosFolderExport", "CPhotosSQLite"]),
    tests("CommandTests", ["photokit", "Photos"]),
]

let package = Package(
    name: "OpenPhotoKit",
    products: [
        .library(name: "Photos", targets: ["Photos"]),
        .library(name: "AssetsLibrary", targets: ["AssetsLibrary"]),
        .library(name: "PhotosAdapter", targets: ["PhotosAdapter"]),
        .library(name: "PhotosTesting", targets: ["PhotosTesting"]),
        .library(name: "PhotosManagement", targets: ["PhotosManagement"]),
        .library(name: "PhotosSearch", targets: ["PhotosSearch"]),
        .executable(name: "photokit", targets: ["photokit"]),
        .executable(name: "photokit-worker", targets: ["photokit-worker"]),
        // All of it as one shared library, which scripts/swift builds once and links into other people's packages.
        .library(
            name: "OpenPhotoKitSDK", type: .dynamic,
            targets: ["PhotosAdapter", "PhotosTesting"] + appleNames.map(\.key)),
    ] + appleNames.map { .library(name: $0.key, targets: [$0.key]) },
    targets: programs + frameworks + api + appleSDK + features + library + media + base + plugins + testsAndBenchmarks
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
            name: "fuzz",
            dependencies: ["CLibFuzzer", "PhotosManagement", "PhotosImport", "PhotosGallery", "PhotosTestSupport"],
            path: "Tests/Fuzz/fuzz"
        ),
    ]
}

// A Mac must be able to load this package, since a manifest that uses it only on Linux still names its products. If it
// builds one, it gets a single message in place of the errors of every module.
#if !os(Linux)
    package.targets = [.target(name: "OpenPhotoKitNeedsLinux", path: "Packaging/NeedsLinux")]
    package.products = package.products.filter { $0 is Product.Library }.map {
        .library(name: $0.name, targets: ["OpenPhotoKitNeedsLinux"])
    }
#endif
