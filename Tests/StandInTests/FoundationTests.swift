import PhotosAVFoundation
import PhotosCoreLocation
import PhotosTestSupport
import PhotosUIKit
import Testing

@Suite struct FoundationTests {
    @Test func durationsAreWrittenInEachStyle() {
        let formatter = DateComponentsFormatter()
        #expect([5, 65.9, 3605, 90_061].map(formatter.string) == ["5", "1:05", "1:00:05", "1d 1:01:01"])
        formatter.allowedUnits = [.minute, .second]
        formatter.zeroFormattingBehavior = .pad
        #expect([5, 3605, .nan].map(formatter.string) == ["00:05", "60:05", nil])
        formatter.allowedUnits = []
        formatter.zeroFormattingBehavior = .default
        formatter.unitsStyle = .full
        #expect([0, 3605].map(formatter.string) == ["0 seconds", "1 hour, 5 seconds"])
        formatter.unitsStyle = .abbreviated
        formatter.maximumUnitCount = 1
        #expect(formatter.string(from: -125) == "-2m")
    }

    @Test func aDateIsWrittenAsSeenFromAnother() {
        let formatter = RelativeDateTimeFormatter()
        formatter.locale = Locale(identifier: "en_US")
        let noon = Date(timeIntervalSinceReferenceDate: 43_200)
        #expect(
            [-7200, 180].map { formatter.localizedString(for: noon + $0, relativeTo: noon) } == [
                "2 hours ago", "in 3 minutes",
            ])
    }

    @Test func anAssociatedValueBelongsToItsObject() {
        let key = UnsafeRawPointer(bitPattern: 8)!
        let object = NSObject()
        objc_setAssociatedObject(object, key, "a", .OBJC_ASSOCIATION_COPY)
        #expect(objc_getAssociatedObject(object, key) as? String == "a")
        // New objects take the addresses of old ones.
        for _ in 0..<100 {
            let other = NSObject()
            #expect(objc_getAssociatedObject(other, key) == nil)
            objc_setAssociatedObject(other, key, 1, .OBJC_ASSOCIATION_RETAIN)
        }
        #expect(objc_getAssociatedObject(object, key) as? String == "a")
    }

    @Test func aWeakTableForgets() {
        let table = NSHashTable<NSObject>.weakObjects()
        let kept = NSObject()
        table.add(kept)
        table.add(NSObject())
        #expect(table.allObjects == [kept] && table.contains(kept))
    }

    @Test func aFileHasAContentType() throws {
        let scratch = try Scratch()
        let url = try scratch.write("a.HEIC", [1, 2])
        let values = try url.resourceValues(forKeys: [.contentTypeKey, .fileSizeKey])
        #expect(values.contentType == .heic && values.fileSize == 2)
        var type: AnyObject?
        try (url as NSURL).getResourceValue(&type, forKey: .contentTypeKey)
        #expect(type as? UTType == .heic)
    }

    @Test func eachFileTypeOfAVFoundationIsFoundByItsExtensions() {
        let types: [String: AVFileType] = [
            "sdv": .mobile3GPP, "3gp2": .mobile3GPP2, "aifc": .aifc, "snd": .au, "eac3": .eac3,
        ]
        for (ending, type) in types { #expect(UTType(filenameExtension: ending)?.identifier == type.rawValue) }
    }

    @Test func aScriptReportsThatItCannotRun() {
        var error: NSDictionary?
        NSAppleScript(source: "beep")?.executeAndReturnError(&error)
        #expect(error?[NSAppleScript.errorNumber] as? Int == -1743)
    }

    @Test func aNamedImageHasTheNearestScale() throws {
        let scratch = try Scratch()
        try Quadrants.write("icon.png", in: scratch, width: 10, height: 10)
        try Quadrants.write("icon@2x.png", in: scratch, width: 20, height: 20)
        let bundle = Bundle(path: scratch.path.description)
        let image = try #require(UIImage(named: "icon", in: bundle, compatibleWith: nil))
        #expect((image.scale, image.size.width) == (2, 10))
        #expect(UIImage(named: "icon.png", in: bundle, compatibleWith: UITraitCollection(displayScale: 1))?.scale == 1)
        #expect(UIImage(named: "other", in: bundle, compatibleWith: nil) == nil)
    }

    @Test func aGeocoderKnowsTowns() async throws {
        let place = try #require(
            await CLGeocoder().reverseGeocodeLocation(CLLocation(latitude: 48.86, longitude: 2.29)).first)
        #expect([place.locality, place.country, place.isoCountryCode] == ["Paris", "France", "FR"])
        #expect(place.timeZone?.identifier == "Europe/Paris")
        let found = try await CLGeocoder().geocodeAddressString("1 Main Street, paris, Texas")
        #expect(found.map { $0.location?.coordinate.longitude.rounded() } == [-96])
        let error = await #expect(throws: CLError.self) {
            try await CLGeocoder().reverseGeocodeLocation(CLLocation(latitude: -50, longitude: -130))
        }
        #expect(error?.code == .geocodeFoundNoResult)
    }

    @Test func aTextWithValuesIsTranslated() throws {
        let scratch = try Scratch()
        let table = #""%lld photos of %@" = "Von %2$@: %1$lld Fotos, 100%%"; "Done" = "Fertig";"#
        let folder = try scratch.write("Texts/Localizable.strings", table.utf8).deletingLastPathComponent()
        let bundle = try #require(Bundle(url: folder))
        #expect(String(localized: "\(3) photos of \("50%d")", bundle: bundle) == "Von 50%d: 3 Fotos, 100%")
        #expect(String(localized: "Done", bundle: bundle) == "Fertig")
        #expect(String(localized: "\(0.25, specifier: "%.1f")% of \(2)", bundle: bundle) == "0.2% of 2")
        #expect(String(localized: "absent", defaultValue: "\(2) left", bundle: bundle) == "2 left")
    }

    @Test func aFewBytesHaveAnAddressToo() throws {
        let pointers = try [Data([1, 2]), Data([3, 4])].map { try #require(CFDataGetBytePtr($0)) }
        #expect(pointers.map { $0[1] } == [2, 4])
    }

    @MainActor @Test func theMainActorCountsAsTheMainThread() async {
        #expect(Thread.isMainThreadOrQueue)
        #expect(await Task.detached { Thread.isMainThreadOrQueue }.value == false)
    }
}
