import Photos
import PhotosGallery

extension Command {
    static let serve = Command(
        name: "serve", summary: "Show the library in a browser",
        details: """
            Prints the link to open, and serves until Ctrl-C. On any address but loopback the link holds a secret
            token, which is new each time unless PHOTOKIT_GALLERY_TOKEN sets it. Whoever has it can see and delete
            everything, and the connection is not encrypted.
            """,
        options: [.host, .port], example: "photokit serve --host 0.0.0.0"
    ) { arguments in
        try arguments.operands()
        let host = try arguments.value(.host, form: "an address") { $0.isEmpty ? nil : $0 } ?? "127.0.0.1"
        let port = try arguments.value(.port, form: "a number from 0 to 65535") { UInt16($0) } ?? 7468
        let environment = ProcessInfo.processInfo.environment.filter { !$0.value.isEmpty }
        try arguments.withLibrary { library in
            let stopped = DispatchSemaphore(value: 0)
            let interruption = Interruption { stopped.signal() }
            let gallery = try Gallery(
                library: library, host: host, port: Int(port), token: environment["PHOTOKIT_GALLERY_TOKEN"],
                webFolder: environment["PHOTOKIT_GALLERY_FILES"].map { URL(fileURLWithPath: $0) })
            Terminal.print(gallery.link)
            Terminal.flush()
            withExtendedLifetime(interruption) { stopped.wait() }
            gallery.stop()
        }
    }
}

extension Option {
    fileprivate static let host = Option("host", "ADDRESS", summary: "Where to listen; the default is 127.0.0.1")
    fileprivate static let port = Option("port", "N", summary: "The default is 7468, and 0 picks a free one")
}
