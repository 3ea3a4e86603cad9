/// What becomes of each of Apple's modules on Linux.
enum AppleModules {
    static let photoKit: Set = ["Photos", "PhotosUI", "AssetsLibrary"]
    static let iOSOnly: Set = ["UIKit", "MobileCoreServices", "AssetsLibrary"]
    static let macOnly: Set = ["AppKit", "Cocoa"]

    /// The modules that OpenPhotoKit has under Apple's names.
    static let provided = photoKit.union(iOSOnly).union(macOnly).union([
        "AVFoundation", "CommonCrypto", "CoreGraphics", "CoreImage", "CoreLocation", "CoreMedia", "CoreServices",
        "CoreVideo", "ImageIO", "OSLog", "os", "SQLite3", "SwiftUI", "UniformTypeIdentifiers", "Vision",
    ])

    /// Modules that are often imported for what they bring in, and the module that has that part.
    static let standIns = [
        "Darwin": "Glibc", "ObjectiveC": "Foundation", "AVKit": "AVFoundation", "QuartzCore": "UIKit",
        "ApplicationServices": "AppKit",
    ]

    /// Modules that have nothing but views.
    static let forViews: Set = [
        "MapKit", "WebKit", "SafariServices", "QuickLook", "MessageUI", "MetalKit", "SpriteKit", "SceneKit",
        "WidgetKit", "PencilKit", "VisionKit", "TipKit", "ContactsUI", "LinkPresentation",
    ]

    private static let otherMissing: Set = [
        "Accelerate", "AppIntents", "ARKit", "AudioToolbox", "BackgroundTasks", "CloudKit", "Contacts",
        "CoreData", "CoreML", "CoreMotion", "CoreText", "CoreTransferable", "EventKit", "IOKit", "LocalAuthentication",
        "MediaPlayer", "Metal", "NaturalLanguage", "Network", "PDFKit", "QuickLookThumbnailing", "Security", "StoreKit",
        "SwiftData", "SystemConfiguration", "UserNotifications", "VideoToolbox",
    ]

    static func isMissing(_ module: String) -> Bool { forViews.contains(module) || otherMissing.contains(module) }

    /// Whether an import of the module can be satisfied only by `scripts/swift`.
    static func needsSDK(_ module: String) -> Bool { provided.contains(module) || Substitute.named(module) != nil }

    /// The module that a line seems to import, if that needs the SDK. It is a quick look, and no parse.
    static func module(importedIn line: Substring.UTF8View) -> String? {
        // Most lines are told from an import by their first letter.
        guard let first = line.first(where: { $0 != UInt8(ascii: " ") && $0 != UInt8(ascii: "\t") }),
            "i@p".utf8.contains(first)
        else { return nil }
        let words = Substring(line).split { $0.isWhitespace || $0 == "." }.map(String.init)
        return words.drop { $0 != "import" }.prefix(3).first(where: needsSDK)
    }

    /// The modules that every file of a target imports without saying so: those that have what Apple's Foundation
    /// has, and Linux's lacks or keeps elsewhere.
    static func implicitImports(for files: [SourceFile]) -> [String] {
        let bringsFoundation = provided.union(["Foundation", "XCTest", "CoreFoundation"]).union(standIns.keys)
        guard files.contains(where: { !$0.importedModules.isDisjoint(with: bringsFoundation) }) else { return [] }
        let names = Set(files.flatMap(\.identifiers))
        let byPrefix: KeyValuePairs = [
            "FoundationNetworking": ["URL", "HTTP", "NSURL", "NSMutableURLRequest"],
            "FoundationXML": ["XML"],
            "Observation": ["Observable", "Observation"],
            "Photos": ["NSPredicate", "NSCompoundPredicate", "NSSortDescriptor", "NSFastEnumeration"],
            "PhotosUniformTypes": ["NSItemProvider", "contentType"],
            "PhotosCoreGraphics": ["CGAffineTransform", "CGSizeMake", "CGRectMake", "CGPointMake"],
        ]
        let wanted = byPrefix.filter { _, prefixes in
            names.contains { name in name != "URL" && prefixes.contains(where: name.hasPrefix) }
        }
        // On iOS, XCTest and Photos bring in UIKit.
        let bringsUIKit = files.contains {
            $0.conditions.platform == .iOS && !$0.importedModules.isDisjoint(with: ["XCTest", "Photos"])
        }
        let usesUIKit = bringsUIKit && names.contains { $0.hasPrefix("UI") }
        return ["PhotosFoundation"] + wanted.map(\.key) + (usesUIKit ? ["UIKit"] : [])
    }
}

/// An open package that has the API of one of Apple's modules.
struct Substitute {
    let appleName: String
    let identity: String
    /// The arguments of its `.package` line.
    let source: String
    /// The first is imported in place of Apple's module.
    let products: [String]
    var implicitImports: [String] = []
    /// Names that Apple's other modules bring in, so that a file uses them with no import of this one.
    var leakedNames: Set<String> = []

    static let all = [
        Substitute(
            appleName: "Combine", identity: "opencombine",
            source: #"url: "https://github.com/OpenCombine/OpenCombine.git", from: "0.14.0""#,
            products: ["OpenCombine", "OpenCombineDispatch", "OpenCombineFoundation"],
            implicitImports: ["OpenCombine", "OpenCombineDispatch", "OpenCombineFoundation"],
            leakedNames: ["ObservableObject", "Published"]),
        Substitute(
            appleName: "CryptoKit", identity: "swift-crypto",
            source: #"url: "https://github.com/apple/swift-crypto.git", "3.0.0"..<"5.0.0""#, products: ["Crypto"]),
    ]

    static func named(_ module: String) -> Substitute? { all.first { $0.appleName == module } }

    func isUsed(by file: SourceFile) -> Bool {
        file.importedModules.contains(appleName) || appleName == "Combine" && file.needsCombine
            || !file.identifiers.isDisjoint(with: leakedNames.subtracting(file.declaredNames))
    }
}
