/// What is known of one type identifier. The first extension and the first MIME type are the preferred ones.
struct TypeDeclaration {
    let identifier: String
    let parents: [String]
    let tags: [UTTagClass: [String]]

    /// Each list is separated by spaces.
    private init(_ identifier: String, is parents: String = "", files: String = "", mime: String = "") {
        func words(_ list: String) -> [String] { list.split(separator: " ").map(String.init) }
        self.identifier = identifier
        self.parents = words(parents)
        tags = [.filenameExtension: words(files), .mimeType: words(mime)].filter { !$0.value.isEmpty }
    }

    static let byIdentifier = Dictionary(uniqueKeysWithValues: all.map { ($0.identifier, $0) })

    static let all: [Self] = [
        Self("public.item"),
        Self("public.content"),
        Self("public.data", is: "public.item"),
        Self("public.directory", is: "public.item"),
        Self("public.folder", is: "public.directory"),
        Self("com.apple.package", is: "public.directory"),
        Self("public.text", is: "public.data public.content"),
        Self("public.plain-text", is: "public.text", files: "txt text", mime: "text/plain"),
        Self("public.xml", is: "public.text", files: "xml", mime: "application/xml text/xml"),
        Self("public.json", is: "public.text", files: "json", mime: "application/json"),
        Self("com.apple.property-list", is: "public.data", files: "plist"),
        Self("com.adobe.pdf", is: "public.data public.content", files: "pdf", mime: "application/pdf"),
        Self("public.zip-archive", is: "public.data", files: "zip", mime: "application/zip"),
        Self("com.apple.live-photo"),
        Self("public.image", is: "public.data public.content"),
        Self("public.jpeg", is: "public.image", files: "jpeg jpg jpe", mime: "image/jpeg image/jpg"),
        Self("public.png", is: "public.image", files: "png", mime: "image/png"),
        Self("com.compuserve.gif", is: "public.image", files: "gif", mime: "image/gif"),
        Self("public.tiff", is: "public.image", files: "tiff tif", mime: "image/tiff"),
        Self("com.microsoft.bmp", is: "public.image", files: "bmp dib", mime: "image/bmp"),
        Self("com.microsoft.ico", is: "public.image", files: "ico", mime: "image/vnd.microsoft.icon"),
        Self("public.svg-image", is: "public.image", files: "svg", mime: "image/svg+xml"),
        Self("org.webmproject.webp", is: "public.image", files: "webp", mime: "image/webp"),
        Self("public.jpeg-xl", is: "public.image", files: "jxl", mime: "image/jxl"),
        Self("public.jpeg-2000", is: "public.image", files: "jp2 j2k", mime: "image/jp2"),
        Self("com.adobe.photoshop-image", is: "public.image", files: "psd", mime: "image/vnd.adobe.photoshop"),
        Self("public.heif-standard", is: "public.image"),
        Self("public.heif", is: "public.heif-standard", files: "heif hif", mime: "image/heif"),
        Self("public.heic", is: "public.heif-standard", files: "heic", mime: "image/heic"),
        Self("public.heics", is: "public.heif-standard", files: "heics", mime: "image/heic-sequence"),
        Self("public.avif", is: "public.heif-standard", files: "avif", mime: "image/avif"),
        Self("public.camera-raw-image", is: "public.image"),
        Self("com.adobe.raw-image", is: "public.camera-raw-image", files: "dng", mime: "image/x-adobe-dng"),
        Self("com.canon.cr2-raw-image", is: "public.camera-raw-image", files: "cr2", mime: "image/x-canon-cr2"),
        Self("com.canon.cr3-raw-image", is: "public.camera-raw-image", files: "cr3", mime: "image/x-canon-cr3"),
        Self("com.canon.crw-raw-image", is: "public.camera-raw-image", files: "crw", mime: "image/x-canon-crw"),
        Self("com.nikon.raw-image", is: "public.camera-raw-image", files: "nef", mime: "image/x-nikon-nef"),
        Self("com.nikon.nrw-raw-image", is: "public.camera-raw-image", files: "nrw", mime: "image/x-nikon-nrw"),
        Self("com.sony.arw-raw-image", is: "public.camera-raw-image", files: "arw", mime: "image/x-sony-arw"),
        Self("com.fuji.raw-image", is: "public.camera-raw-image", files: "raf", mime: "image/x-fuji-raf"),
        Self("com.olympus.raw-image", is: "public.camera-raw-image", files: "orf", mime: "image/x-olympus-orf"),
        Self("com.panasonic.rw2-raw-image", is: "public.camera-raw-image", files: "rw2", mime: "image/x-panasonic-rw2"),
        Self("com.pentax.raw-image", is: "public.camera-raw-image", files: "pef", mime: "image/x-pentax-pef"),
        Self("com.samsung.raw-image", is: "public.camera-raw-image", files: "srw", mime: "image/x-samsung-srw"),
        Self("public.audiovisual-content", is: "public.data public.content"),
        Self("public.movie", is: "public.audiovisual-content"),
        Self("public.video", is: "public.movie"),
        Self("com.apple.quicktime-movie", is: "public.movie", files: "mov qt", mime: "video/quicktime"),
        Self("public.mpeg-4", is: "public.movie", files: "mp4 mpg4", mime: "video/mp4"),
        Self("com.apple.m4v-video", is: "public.mpeg-4", files: "m4v", mime: "video/x-m4v"),
        Self("public.mpeg", is: "public.movie", files: "mpg mpeg", mime: "video/mpeg"),
        Self("public.mpeg-2-video", is: "public.video", files: "m2v", mime: "video/mpeg2"),
        Self("public.mpeg-2-transport-stream", is: "public.movie", files: "ts", mime: "video/mp2t"),
        Self("public.avchd-mpeg-2-transport-stream", is: "public.mpeg-2-transport-stream", files: "mts m2ts"),
        Self("public.avi", is: "public.movie", files: "avi", mime: "video/avi video/x-msvideo"),
        Self("public.3gpp", is: "public.movie", files: "3gp 3gpp", mime: "video/3gpp"),
        Self("public.3gpp2", is: "public.movie", files: "3g2", mime: "video/3gpp2"),
        Self("org.webmproject.webm", is: "public.movie", files: "webm", mime: "video/webm"),
        Self("org.matroska.mkv", is: "public.movie", files: "mkv", mime: "video/x-matroska"),
        Self("com.microsoft.windows-media-wmv", is: "public.movie", files: "wmv", mime: "video/x-ms-wmv"),
        Self("public.audio", is: "public.audiovisual-content"),
        Self("public.mp3", is: "public.audio", files: "mp3", mime: "audio/mpeg"),
        Self("public.mpeg-4-audio", is: "public.audio", mime: "audio/mp4"),
        Self("com.apple.m4a-audio", is: "public.mpeg-4-audio", files: "m4a", mime: "audio/x-m4a"),
        Self("public.aac-audio", is: "public.audio", files: "aac", mime: "audio/aac"),
        Self("com.microsoft.waveform-audio", is: "public.audio", files: "wav wave", mime: "audio/vnd.wave audio/wav"),
        Self("public.aiff-audio", is: "public.audio", files: "aiff aif", mime: "audio/aiff"),
        Self("com.apple.coreaudio-format", is: "public.audio", files: "caf", mime: "audio/x-caf"),
        Self("org.xiph.flac", is: "public.audio", files: "flac", mime: "audio/flac"),
        Self("org.xiph.ogg-audio", is: "public.audio", files: "ogg oga opus", mime: "audio/ogg"),
    ]
}
