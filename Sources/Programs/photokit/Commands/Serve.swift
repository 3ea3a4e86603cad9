import Photos
import PhotosGallery

extension Command {
    static let serve = Command(
        name: "serve", summary: "Show the library in a browser",
        details: """
            Prints the link to open, and serves until Ctrl-C. The link holds a secret token, which the library keeps,
            unless PHOTOKIT_GALLERY_TOKEN sets another. Whoever has it can see and delete everything. Give others
            a link, a device's token or an account instead: see `share`, `device` and `user`. The connection is
            encrypted only with --tls-cert and --tls-key.
            """,
        options: [.host, .port, .newToken, .noSync, .certificate, .key, .routes],
        example: "photokit serve --host 0.0.0.0"
    ) { arguments in
        try arguments.operands()
        guard !arguments.has(.routes) else {
            for route in Gallery.routes {
                Terminal.print((["route": route.name, "roles": route.roles] as JSONObject).line)
            }
            return
        }
        let certificate = try arguments.text(.certificate).map { URL(fileURLWithPath: $0) }
        let key = try arguments.text(.key).map { URL(fileURLWithPath: $0) }
        guard (certificate == nil) == (key == nil) else { throw UsageError("--tls-cert and --tls-key go together") }
        let host = try arguments.value(.host, form: "an address") { $0.isEmpty ? nil : $0 } ?? "127.0.0.1"
        let port = try arguments.value(.port, form: "a number from 0 to 65535") { UInt16($0) } ?? 7468
        let environment = ProcessInfo.processInfo.environment.filter { !$0.value.isEmpty }
        let token = environment["PHOTOKIT_GALLERY_TOKEN"]
        if arguments.has(.newToken), token != nil {
            throw UsageError("PHOTOKIT_GALLERY_TOKEN sets the token: change that, and leave out --new-token")
        }
        // Photos can be added through the gallery, so it may start a library. Read errors are reported by each request,
        // and not by the command.
        let url = try arguments.libraryURL()
        let isNew = url.isMissingOrEmptyFolder
        let library = try Arguments.openLibrary(at: url, creating: !arguments.has(.newToken))
        if arguments.has(.newToken) {
            try Gallery.replaceToken(of: library)
            Terminal.note("The old token is refused from now on.")
        }
        let stopped = DispatchSemaphore(value: 0)
        let interruption = Interruption { stopped.signal() }
        let gallery = try Gallery(
            library: library, host: host, port: Int(port), token: token,
            webFolder: environment["PHOTOKIT_GALLERY_FILES"].map { URL(fileURLWithPath: $0) },
            tls: certificate.flatMap { certificate in key.map { (certificate, $0) } })
        Terminal.print(gallery.link)
        Terminal.flush()
        if isNew { Terminal.note("Started a new, empty library in \(url.path.printable).") }
        if let reason = gallery.temporaryTokenReason { Terminal.note("This link ends with the gallery: \(reason)") }
        Household(of: library).warnOfMembersWithoutRemote()
        gallery.startUpkeep(syncing: !arguments.has(.noSync), report: Terminal.printError)
        withExtendedLifetime(interruption) { stopped.wait() }
        gallery.stop()
    }
}

extension Option {
    fileprivate static let host = Option("host", "ADDRESS", summary: "Where to listen; the default is 127.0.0.1")
    fileprivate static let port = Option("port", "N", summary: "The default is 7468, and 0 picks a free one")
    fileprivate static let certificate = Option(
        "tls-cert", "FILE", takesFile: true, summary: "Speak HTTPS, with this certificate chain in PEM form")
    fileprivate static let key = Option("tls-key", "FILE", takesFile: true, summary: "The certificate's private key")
    fileprivate static let noSync = Option("no-sync", summary: "Do not sync with any remote meanwhile")
    fileprivate static let routes = Option("routes", summary: "Print each route and who may use it, and end")
    fileprivate static let newToken = Option("new-token", summary: "Replace the token first, which ends its old link")
}
