import PhotosAVFoundation
import PhotosCoreLocation
import PhotosFormats
import PhotosUIKit
import PhotosUniformTypes
import Testing

@Suite struct LocationTests {
    @Test func distanceFromParisToLondon() {
        let paris = CLLocation(latitude: 48.8566, longitude: 2.3522)
        #expect(abs(paris.distance(from: CLLocation(latitude: 51.5074, longitude: -0.1278)) - 343_560) < 100)
        #expect(paris.distance(from: CLLocation(latitude: 91, longitude: 0)) == -1)
    }

    @Test func altitudeCountsOnlyWithAnAccuracy() {
        let point = CLLocationCoordinate2DMake(1, 2)
        func place(accuracy: Double) -> CLLocation {
            CLLocation(
                coordinate: point, altitude: 30, horizontalAccuracy: 5, verticalAccuracy: accuracy, timestamp: .now)
        }
        #expect(place(accuracy: 3).place?.altitude == 30)
        #expect(place(accuracy: -1).place?.altitude == nil)
        #expect(CLLocationCoordinate2DIsValid(point))
        #expect(!CLLocationCoordinate2DIsValid(kCLLocationCoordinate2DInvalid))
    }
}

@Suite struct UniformTypeTests {
    @Test(arguments: FileFormat.allCases) func everyImportableFormatIsDeclared(format: FileFormat) throws {
        let type = try #require(UTType(format.uti))
        #expect(type.conforms(to: format.mediaType == .image ? .image : format.mediaType == .video ? .movie : .audio))
        #expect(type.conforms(to: .rawImage) == format.isRAW)
        #expect(type.conforms(to: .data))
    }

    @Test func tagsLeadToTypesAndBack() {
        #expect(UTType(filenameExtension: "JPG") == .jpeg)
        #expect(UTType(mimeType: "video/quicktime") == .quickTimeMovie)
        #expect(UTType(filenameExtension: "png", conformingTo: .movie) == nil)
        #expect(UTType("no.such.type") == nil)
        #expect(UTType.jpeg.preferredFilenameExtension == "jpeg")
        #expect([UTType.png, .gif, .dng, .mpeg4Movie, .mp3, .webP].allSatisfy { $0.isDeclared })
        #expect(URL(fileURLWithPath: "/a").appendingPathComponent("b", conformingTo: .heic).path == "/a/b.heic")
    }

    @Test func olderCalls() {
        let mime = UTTypeCopyPreferredTagWithClass("public.heic" as CFString, kUTTagClassMIMEType)?.takeRetainedValue()
        #expect(mime as String? == "image/heic")
        let type = UTTypeCreatePreferredIdentifierForTag(kUTTagClassFilenameExtension, "gif" as CFString, nil)
        #expect(type?.takeRetainedValue() == kUTTypeGIF)
        #expect(UTTypeConformsTo(kUTTypeJPEG, kUTTypeImage) && !UTTypeConformsTo(kUTTypeJPEG, kUTTypeMovie))
    }
}

@Suite struct TimeTests {
    @Test func sumsAreExact() {
        let sum = CMTimeMake(value: 1, timescale: 30) + CMTimeMake(value: 1, timescale: 25)
        #expect((sum.value, sum.timescale) == (11, 150))
        #expect(sum - CMTimeMake(value: 2, timescale: 50) == CMTimeMake(value: 20, timescale: 600))
        #expect(Set([CMTimeMake(value: 3, timescale: 2), CMTime(seconds: 1.5, preferredTimescale: 600)]).count == 1)
    }

    @Test func extremesNeverTrap() {
        let largest = CMTime(value: .max, timescale: 1)
        #expect((largest + largest).isPositiveInfinity)
        #expect((CMTime.zero - CMTime(value: .min, timescale: 1)).isPositiveInfinity)
        #expect(!(CMTime.positiveInfinity + .negativeInfinity).isValid)
        #expect(!CMTime(seconds: .nan, preferredTimescale: 600).isValid)
        #expect(CMTime(value: 1, timescale: 0).seconds.isNaN)
        let order = [CMTime.negativeInfinity, .zero, largest, .indefinite, .positiveInfinity, .invalid]
        #expect(order.reversed().sorted() == order)
    }

    @Test func rangesExcludeTheirEnd() {
        func time(_ seconds: Int64) -> CMTime { CMTime(value: seconds, timescale: 1) }
        let range = CMTimeRange(start: time(1), end: time(4))
        #expect(range.containsTime(time(1)) && !range.containsTime(time(4)))
        #expect(
            range.intersection(CMTimeRange(start: time(3), duration: time(9)))
                == CMTimeRange(start: time(3), end: time(4)))
        #expect(range.intersection(CMTimeRange(start: time(5), duration: time(1))).isEmpty)
    }
}

@Suite struct GeometryTests {
    @Test func transformsComposeInApplesOrder() {
        let transform = CGAffineTransform(translationX: 10, y: 0).scaledBy(x: 2, y: 4)
        #expect(CGPoint(x: 1, y: 1).applying(transform) == CGPoint(x: 12, y: 4))
        #expect(transform.concatenating(transform.inverted()).isIdentity)
        let quarter = CGAffineTransform(0, 1, -1, 0, 0, 0)
        #expect(CGRectMake(0, 0, 4, 3).applying(quarter) == CGRect(x: -3, y: 0, width: 3, height: 4))
    }

    @Test func indexPathsAndTheScreen() {
        #expect(IndexPath(item: 7, section: 2) == [2, 7])
        #expect(IndexPath(row: 7, section: 2).item == 7)
        #expect(UIScreen.main.nativeBounds.width == UIScreen.main.bounds.width * UIScreen.main.scale)
    }
}
