// A client of the public API for the tests that need processes of their own. It uses PHOTOKIT_LIBRARY.
//   stress contend NAME SECONDS PEERS FOLDER   writes, reads and observes beside its peers. FOLDER has photo.jpg
//   stress soak REQUESTS                       prints its memory and descriptors after each tenth of the requests
import Photos

func fail(_ message: String) -> Never {
    FileHandle.standardError.write(Data("\(message)\n".utf8))
    exit(1)
}

let words = CommandLine.arguments
PHPhotoLibrary.shared().isStrict = false
do {
    if words[1] == "soak" {
        try soak(requests: Int(words[2])!)
    } else {
        try Contender(name: words[2], folder: URL(fileURLWithPath: words[5])).run(
            seconds: Double(words[3])!, peers: Int(words[4])!)
    }
} catch {
    fail("\(error)")
}
if let reason = PHPhotoLibrary.shared().unavailabilityReason { fail("\(reason)") }
