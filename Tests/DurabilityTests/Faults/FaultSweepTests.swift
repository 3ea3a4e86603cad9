import Foundation
import PhotosCore
import Testing

/// A long run tries every call. A short one tries every state that was synced, and a sample of the rest.
@Suite struct FaultSweepTests {
    @Test(arguments: Scenario.all) func aPowerCutLosesNothingThatWasAcknowledged(_ scenario: Scenario) throws {
        let (tried, faults) = try Sweep(scenario).powerCuts(stride: isLongRun ? 1 : 101)
        #expect(faults.sorted().prefix(5) == [])
        #expect(tried >= 4)
        if isLongRun { print("\(scenario.testDescription): \(tried) states after a power cut") }
    }

    @Test(arguments: Scenario.all, [ENOSPC, EIO]) func aFailedCallLosesNothing(_ scenario: Scenario, code: Int32) throws
    {
        let (tried, faults) = try Sweep(scenario).errors(code, stride: isLongRun ? 1 : code == EIO ? 67 : 89)
        #expect(faults.prefix(5) == [])
        #expect(tried >= 2)
        if isLongRun { print("\(scenario.testDescription): error \(code) at each of \(tried) calls") }
    }

    @Test(arguments: ["catalog.sqlite-wal", "/staging/", "/originals/"])
    func theSweepNoticesAMissingSync(of part: String) throws {
        let sweep = try Sweep(.edit)
        #expect(try !sweep.powerCuts(stride: .max) { $0.description.contains(part) }.faults.isEmpty)
    }
}
