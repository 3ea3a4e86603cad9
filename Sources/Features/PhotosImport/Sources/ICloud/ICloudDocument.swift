import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// A file in an iCloud export that describes others. Its kind is told by its content.
enum ICloudDocument: Sendable {
    /// What Apple says of one file.
    struct Row: Sendable {
        let name: String
        var metadata: SidecarMetadata

        /// Stands in for the row that a damaged table may have had. A photo that may have been hidden or deleted must
        /// not turn up in the timeline.
        static func unreadable(for name: String) -> Row {
            var metadata = SidecarMetadata(iCloudFile: name)
            metadata.isHidden = true
            metadata.statedFields.insert(.hidden)
            return Row(name: name, metadata: metadata)
        }
    }

    /// `Photo Details.csv`, with what in it could not be read.
    case details([Row], faults: [String])
    /// The names of the files in an album or a memory.
    case list([String], faults: [String])
    /// `AlbumInfo.json`
    case sharedAlbum(title: String?, [Row])
    /// It is named as one of these, and cannot be read for this reason.
    case damaged(String)

    static let largest = 64 << 20

    private static let nameColumns = ["imgName", "imageName", "Images"]
    private static let yes: Set = [
        "yes", "y", "true", "1", "ja", "wahr", "oui", "vrai", "sí", "verdadero", "vero", "waar",
    ]
    private static let no: Set = ["no", "n", "false", "0", "nein", "falsch", "non", "faux", "falso", "onwaar"]

    /// Whether a file of this name is worth reading as one.
    static func mayBeOne(_ name: String) -> Bool {
        FileName(name).fileExtension.lowercased() == "csv" || name.lowercased() == "albuminfo.json"
    }

    static func isNamedAsDetails(_ name: String) -> Bool { name.lowercased().hasPrefix("photo details") }

    /// Returns nil for a table or JSON of some other program.
    init?(_ bytes: [UInt8], name: String) {
        guard FileName(name).fileExtension.lowercased() == "csv" else {
            guard let album = Self.sharedAlbum(bytes) else { return nil }
            self = album
            return
        }
        let table = CSVTable(bytes, keyColumns: Self.nameColumns)
        let faults = table.unclosedQuoteLines.map { "a quotation mark in line \($0) is never closed" }
        guard let nameColumn = Self.nameColumns.lazy.compactMap(table.index(of:)).first else {
            guard Self.isNamedAsDetails(name) else { return nil }
            self = .damaged(faults.first ?? (bytes.isEmpty ? "it is empty" : "it has no column imgName"))
            return
        }
        let detailColumns = ["originalCreationDate", "favorite", "hidden", "deleted"]
        if detailColumns.contains(where: { table.index(of: $0) != nil }) {
            self = Self.details(table, nameColumn: nameColumn, faults: faults)
        } else {
            self = .list(table.rows.compactMap { $0[nameColumn]?.composed }, faults: faults)
        }
    }

    /// Reads each row's date and flags. A cell that cannot be read costs only itself, and is noted.
    private static func details(_ table: CSVTable, nameColumn: Int, faults earlier: [String]) -> ICloudDocument {
        var faults = earlier
        let columnNames = ["favorite", "hidden", "deleted", "originalCreationDate", "importDate"]
        let columns = Dictionary(uniqueKeysWithValues: columnNames.map { ($0, table.index(of: $0)) })
        let rows = table.rows.compactMap { row -> Row? in
            guard let name = row[nameColumn]?.composed else {
                faults.append("line \(row.line) names no file")
                return nil
            }
            var broken = Set<String>()
            /// Reads a cell of this row. One that cannot be read gives nil, and is noted as a fault.
            func value<Value>(_ column: String, _ read: (String) -> Value?) -> Value? {
                guard let text = row[columns[column] ?? nil] else { return nil }
                if let value = read(text) { return value }
                broken.insert(column)
                faults.append("\(column) in line \(row.line) is \"\(text.prefix(40))\"")
                return nil
            }
            func flag(_ column: String) -> Bool? {
                value(column) { yes.contains($0.lowercased()) ? true : no.contains($0.lowercased()) ? false : nil }
            }
            var metadata = SidecarMetadata(iCloudFile: name)
            let isFavorite = flag("favorite")
            let isHidden = flag("hidden")
            metadata.isFavorite = isFavorite == true
            metadata.isTrashed = flag("deleted") == true
            // A photo that may have been hidden or deleted must not turn up in the timeline.
            metadata.isHidden = isHidden == true || !broken.isDisjoint(with: ["hidden", "deleted"])
            if isFavorite != nil { metadata.statedFields.insert(.favorite) }
            if isHidden != nil || metadata.isHidden { metadata.statedFields.insert(.hidden) }
            // Apple writes the start of 1970 for a date that it does not know.
            metadata.taken = value("originalCreationDate", Date.init(iCloudText:))
                .flatMap { $0.timeIntervalSince1970 == 0 ? nil : $0 }
            metadata.uploaded = metadata.taken == nil ? value("importDate", Date.init(iCloudText:)) : nil
            return Row(name: name, metadata: metadata)
        }
        return .details(rows, faults: faults)
    }

    /// Reads `AlbumInfo.json`. Nil if the bytes are not such a file.
    private static func sharedAlbum(_ bytes: [UInt8]) -> ICloudDocument? {
        struct Info: Decodable {
            struct Photo: Decodable {
                let name: String?
                let dateCreated: String?
            }
            let albumName: String
            let photos: [Photo]?
        }
        guard let info = try? JSONDecoder().decode(Info.self, from: Data(bytes)) else { return nil }
        let rows = (info.photos ?? []).compactMap { photo -> Row? in
            guard let name = photo.name?.composed else { return nil }
            var metadata = SidecarMetadata(iCloudFile: name)
            metadata.taken = photo.dateCreated.flatMap(Date.init(iCloudText:))
            return Row(name: name, metadata: metadata)
        }
        return .sharedAlbum(title: info.albumName.isEmpty ? nil : info.albumName.composed, rows)
    }
}

extension SidecarMetadata {
    /// What an iCloud export says of a file before anything is read: nothing.
    init(iCloudFile name: String) {
        self.init(author: "iCloud \(name.folded)")
        isDatedToTheMinute = true
    }
}
