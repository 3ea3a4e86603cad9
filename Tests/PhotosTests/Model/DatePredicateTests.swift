import Foundation
import Photos
import PhotosCore
import PhotosTestSupport
import Testing

@Suite(.model) struct DatePredicateTests {
    /// In Berlin: just before 4 March 2010, its first instant, its noon, its last moment, and the first instant of the
    /// 5th. N has no date.
    private func addSamples() throws {
        let start = 1_267_657_200.0
        try add(
            "BFMLAN", at: [start - 0.001, start, start + 43200, start + 86399.999, start + 86400], in: "Europe/Berlin")
    }

    private func add(_ names: String, at times: [Double], in zone: String) throws {
        try model.owner.setSetting("timezone", to: zone)
        _ = try model.add(letters(names)) { index, asset in
            asset.captureDate = times.dropFirst(index).first.map {
                CaptureDate(instant: Date(timeIntervalSince1970: $0), offset: 0, source: .exif, offsetSource: .stated)
            }
        }
    }

    private func names(typed format: String) throws -> String {
        let predicate = try NSPredicate.forAssets(format: format)
        return everyAsset(options { $0.predicate = predicate }).names
    }

    @Test func aDateWithoutATimeMeansItsWholeDay() throws {
        try addSamples()
        let cases = [
            "creationDate == '2010-03-04'": "FML", "creationDate != '2010-03-04'": "BAN",
            "creationDate < '2010-03-04'": "B", "creationDate <= '2010-03-04'": "BFML",
            "creationDate > '2010-03-04'": "A", "creationDate >= '2010-03-04'": "FMLA",
            "'2010-03-04' < creationDate": "A", "NOT creationDate != '2010-03-04'": "FML",
            "creationDate BETWEEN {'2010-03-03', '2010-03-04'}": "BFML",
            "creationDate BETWEEN {'2010-03-04', '2010-03-04 12:00'}": "FM",
            "creationDate IN {'2010-03-03', '2010-03-05'}": "BA",
            "creationDate IN {'2010-03-03', '2010-03-04 12:00', nil}": "BMN", "creationDate == '2010-03-04 00:00'": "F",
            "creationDate == '2010-03-04Z'": "MLA", "creationDate + 1 == '2010-03-04'": "BFM",
        ]
        for (format, expected) in cases { #expect(try names(typed: format) == expected, "\(format)") }
    }

    @Test func aDayThatStartsWithAChangeOfClocksHas23Hours() throws {
        // On 4 November 2018, São Paulo went from 23:59 straight to 01:00.
        let start = 1_541_300_400.0
        try add("BFLA", at: [start - 1, start, start + 23 * 3600 - 1, start + 23 * 3600], in: "America/Sao_Paulo")
        #expect(try names(typed: "creationDate == '2018-11-04'") == "FL")
    }

    @Test(arguments: [
        "creationDate > 2025-01-01", "creationDate >= 2025", "2025 < addedDate", "trashedDate != 2025.5",
        "creationDate == 20250101", "modificationDate <= 2025/01/01", "creationDate BETWEEN {2024, 2025}",
        "creationDate BETWEEN {'2024-01-01', 2025-01-01}", "creationDate IN {2024}", "creationDate + 60 > 2025",
        "favorite == YES OR NOT creationDate < 2025", "creationDate > pixelWidth",
    ])
    func aTypedNumberIsNoDate(format: String) {
        let error = #expect(throws: PHPhotosError.self) { try NSPredicate.forAssets(format: format) }
        #expect(error?.localizedDescription.contains("in quotes, such as '2025-01-01'") == true)
    }

    @Test func sumsOfDatesAndAProgramsNumbersStillWork() throws {
        try addSamples()
        let noon = Date(timeIntervalSince1970: 1_267_700_400)
        let seconds = noon.timeIntervalSinceReferenceDate
        #expect(try names(typed: "creationDate > CAST(\(seconds), 'NSDate') - 60") == "MLA")
        #expect(try names(typed: "creationDate < now() - 86400") == "BFMLA")
        #expect(try names(typed: "now() - creationDate > 86400") == "BFMLA")
        #expect(everyAsset(options("creationDate == %@", noon)).names == "M")
        #expect(everyAsset(options("creationDate > %f", seconds)).names == "LA")
    }
}
