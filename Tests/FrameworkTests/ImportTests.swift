import AVFoundation.AVAsset
import Cocoa
import CommonCrypto
import CoreImage.CIFilterBuiltins
import CoreMedia.CMTime
import CoreVideo
import MobileCoreServices.UTCoreTypes
import OSLog
import Photos.PHAsset
import SQLite3
import SwiftUI
import Testing
import UIKit.UIImage
import os.log

/// Most of the test is that this file compiles, with submodules and beside Swift Testing.
@Suite struct ImportTests {
    @Test func eachModuleBringsItsNames() {
        #expect(UIKit.UIImage.self == AppKit.NSImage.self)
        #expect(AVFoundation.CMTime.zero == CoreMedia.kCMTimeZero)
        #expect(UIKit.kCGImagePropertyOrientation == "Orientation" && MobileCoreServices.kUTTypePNG == "public.png")
        #expect(CoreImage.CIFilter.sepiaTone().intensity == 1 && CoreVideo.kCVReturnSuccess == 0)
        #expect(sqlite3_libversion_number() > 3_000_000)
    }

    @Test func aLockGuardsItsState() {
        let count = OSAllocatedUnfairLock(initialState: 0)
        DispatchQueue.concurrentPerform(iterations: 1000) { _ in count.withLock { $0 += 1 } }
        #expect(count.withLock { $0 } == 1000)
    }

    @Test func aModelEditsItsListAndItsBindings() {
        var letters = Array("ABCDE")
        letters.move(fromOffsets: [0, 4], toOffset: 3)
        #expect(String(letters) == "BCAED")
        letters.remove(atOffsets: [1, 3])
        let binding = Binding(get: { letters }, set: { letters = $0 })
        withAnimation(.easeIn) { binding[0].wrappedValue = "Z" }
        #expect(String(letters) == "ZAD")
    }
}
