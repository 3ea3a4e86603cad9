import Photos
import PhotosManagement

/// The library that draws the map, which is served from Debian's `libjs-leaflet`.
enum Leaflet {
    private static let folder = URL(fileURLWithPath: "/usr/share/javascript/leaflet")
    private static let files = ["/leaflet/leaflet.js": "leaflet.esm.min.js", "/leaflet/leaflet.css": "leaflet.css"]

    /// The bytes for one of the page's paths. Nil for any other path, and if Leaflet is not installed.
    static func contents(of path: String) -> Data? {
        files[path].flatMap { try? Data(contentsOf: folder.appending(path: $0)) }
    }
}

extension Response {
    /// Lets the page show the tiles of the server that the owner has set, if any.
    func allowingMapTiles(of library: PHPhotoLibrary) -> Response {
        guard headers["Content-Type"]?.hasPrefix("text/html") == true, let tiles = try? library.mapTiles() else {
            return self
        }
        var response = self
        // Leaflet stops a tile's download by giving it a `data:` address.
        response.headers["Content-Security-Policy"]?.replace(
            "img-src 'self'", with: "img-src 'self' data: \(tiles.origin)")
        return response
    }
}
