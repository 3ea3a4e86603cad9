import Photos
import PhotosGallery

extension Command {
    static let share = [createShare, listShares, revokeShare]

    private static let createShare = Command(
        name: "share create", operands: "ALBUM", summary: "Make a link that shows guests one album",
        details: """
            Prints the link's path, which `photokit serve` answers. By default a link is read-only, leaves out hidden
            photos and gives no place. With --assets the operands are the IDs of assets, in place of an album. A
            password comes from the terminal, standard input or PHOTOKIT_PASSWORD.
            """,
        options: [.expires, .password, .allowUpload, .quota, .originals, .assets, .title, .url, .json],
        example: "photokit share create Trips/2025 --expires 30d --url https://photos.example.org"
    ) { arguments in
        let operands = try arguments.operands(arguments.has(.assets) ? "ID" : "ALBUM", andMore: arguments.has(.assets))
        guard arguments.has(.assets) || !arguments.has(.title) else { throw UsageError("--title needs --assets") }
        let address = try arguments.value(.url, form: "an address such as https://photos.example.org") {
            $0.wholeMatch(of: #/(https?://[^/\s?#]+)/?/#).map { String($0.1) }
        }
        let options = try ShareLink.Options(arguments)
        try arguments.withAccount { household, account in
            let subject: ShareLink.Subject =
                arguments.has(.assets)
                ? .assets(try operands.map(Selection.asset), title: try arguments.text(.title) ?? "Photos")
                : .album(try AlbumTree().album(operands[0]))
            let link = try household.addLink(to: subject, of: account.id, options: options)
            guard !arguments.has(.json) else { return Terminal.print(link.json.line) }
            Terminal.print((address ?? "") + link.path)
            if let code = address.flatMap({ QRCode($0 + link.path) }) {
                if isatty(STDOUT_FILENO) != 0 { Terminal.print(code.terminalText) }
            } else {
                Terminal.note("Put the gallery's address before this path. With --url, a QR code is shown too.")
            }
            Terminal.note("To end it: photokit share revoke \(link.id)")
        }
    }

    private static let listShares = Command(
        name: "share list", summary: "Show the links", options: [.json], example: "photokit share list"
    ) { arguments in
        try arguments.operands()
        try arguments.withAccount { household, account in
            let links = try household.links(of: account.id)
            if arguments.has(.json) {
                for link in links { Terminal.print(link.json.line) }
            } else if links.isEmpty {
                Terminal.note("There are no links.")
            } else {
                Terminal.print(Table([["ID", "TITLE", "ENDS", "ALLOWS", "PATH"]] + links.map(\.row)).text)
            }
        }
    }

    private static let revokeShare = Command(
        name: "share revoke", operands: "ID", summary: "End a link at once", example: "photokit share revoke 3f9a"
    ) { arguments in
        let id = try arguments.operands("ID")[0]
        try arguments.withAccount { household, account in
            let link = try household.links(of: account.id).element(withID: id, called: "share")
            try household.revokeLink(link.id, of: account.id)
        }
    }
}

extension Option {
    fileprivate static let expires = Option(
        "expires", "WHEN", summary: "Such as 12h, 30d, 2w or the last day, 2030-08-17")
    fileprivate static let password = Option("password", summary: "Ask for a password that guests must give")
    fileprivate static let allowUpload = Option("allow-upload", summary: "Let guests add photos to the album")
    fileprivate static let quota = Option("quota", "SIZE", summary: "How much they may add; the default is 2GB")
    fileprivate static let originals = Option("originals", summary: "Give the original files, with any place in them")
    fileprivate static let assets = Option("assets", summary: "Share the assets with these IDs")
    fileprivate static let title = Option("title", "TEXT", summary: "What guests see above those assets")
    fileprivate static let url = Option("url", "ADDRESS", summary: "Where guests reach the gallery")
}

extension ShareLink.Options {
    fileprivate init(_ arguments: Arguments) throws {
        self.init()
        guard arguments.has(.allowUpload) || !arguments.has(.quota) else {
            throw UsageError("--quota needs --allow-upload")
        }
        expiresAt = try arguments.value(.expires, form: "a time such as 12h or 30d, or a later date", Self.end)
        allowsOriginals = arguments.has(.originals)
        if arguments.has(.allowUpload) {
            uploadQuota =
                try arguments.value(.quota, form: "a size such as 500MB", Self.byteCount) ?? Self.usualUploadQuota
        }
        if arguments.has(.password) { password = try arguments.newPassword() }
    }

    /// Reads a length of time from now, or a date. A date without a time lasts through that day.
    private static func end(_ text: String) -> Date? {
        let units: [String: Double] = [
            "s": 1, "second": 1, "m": 60, "min": 60, "minute": 60, "h": 3600, "hour": 3600, "d": 86_400, "day": 86_400,
            "w": 604_800, "week": 604_800, "month": 2_592_000, "y": 31_536_000, "year": 31_536_000,
        ]
        var end: Date?
        if let match = text.lowercased().wholeMatch(of: /([0-9]{1,5}) ?([a-z]+)/) {
            let seconds =
                units[String(match.2)]
                ?? (match.2.count > 3 && match.2.last == "s" ? units[String(match.2.dropLast())] : nil)
            end = seconds.map { Date() + $0 * (Double(match.1) ?? 0) }
        } else if let date = PHLocalDate(text)?.resolved(in: .current).date {
            end = text.contains(":") ? date : date + 86_400
        }
        return end.flatMap { $0 > Date() ? $0 : nil }
    }

    private static func byteCount(_ text: String) -> Int? {
        guard let match = text.lowercased().wholeMatch(of: /([0-9]{1,13}(?:\.[0-9]+)?) ?(?:([kmgt])(i?))?b?/),
            let number = Double(match.1)
        else { return nil }
        let powers: [Substring: Double] = ["k": 1, "m": 2, "g": 3, "t": 4]
        let power = match.2.flatMap { powers[$0] } ?? 0
        let bytes = number * pow(match.3 == "i" ? 1024 : 1000, power)
        return (1...1e15).contains(bytes) ? Int(bytes) : nil
    }
}

extension ShareLink {
    fileprivate var json: JSONObject {
        [
            "id": id, "token": token, "path": path, "album": album, "title": title,
            "created": createdAt.ISO8601Format(),
            "expires": expiresAt?.ISO8601Format(), "expired": hasExpired, "password": hasPassword,
            "originals": allowsOriginals, "quota": uploadQuota, "uploaded": uploadedBytes,
        ]
    }

    fileprivate var row: [String] {
        let rights = [
            hasPassword ? "viewing with a password" : "viewing", allowsOriginals ? "originals" : nil,
            uploadQuota.map { "uploads (\(byteSize(uploadedBytes)) of \(byteSize($0)))" },
        ]
        let end = hasExpired ? "ended" : expiresAt?.minuteText ?? "never"
        return [id, title, end, rights.compactMap(\.self).joined(separator: ", "), path]
    }
}

extension QRCode {
    /// The code in black on white, whatever the terminal's colours, with two rows in each line.
    fileprivate var terminalText: String {
        let margin = 4
        func isDark(_ row: Int, _ column: Int) -> Bool {
            rows.indices.contains(row) && rows.indices.contains(column) && rows[row][column]
        }
        return stride(from: -margin, to: rows.count + margin, by: 2).map { row in
            let cells = (-margin..<rows.count + margin).map { column in
                isDark(row, column) ? (isDark(row + 1, column) ? "█" : "▀") : (isDark(row + 1, column) ? "▄" : " ")
            }
            return "\u{1B}[30;107m\(cells.joined())\u{1B}[0m"
        }.joined(separator: "\n")
    }
}
