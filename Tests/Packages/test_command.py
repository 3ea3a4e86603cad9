"""Runs scripts/swift as a user would, on copies of the packages beside this file."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import mocks

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MIRRORED = {
    "Albums": ("https://example.invalid/Albums.git", "1.0.0"),
    "OpenCombine": ("https://github.com/OpenCombine/OpenCombine.git", "0.14.0"),
    "swift-crypto": ("https://github.com/apple/swift-crypto.git", "4.0.0"),
}


class CommandTests(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="my packages "))).resolve()
        self.library = self.folder / "library"
        self.environment = {**os.environ, "PHOTOKIT_LIBRARY": str(self.library)}
        self.environment.pop("OS_ACTIVITY_MODE", None)

    def swift(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [ROOT / "scripts/swift", *arguments], cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertNotIn("#sourceLocation", done.stdout + done.stderr)
        return done

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, newline="")
        return path

    def copy(self, *names: str) -> Path:
        """Copies packages, and returns the first."""
        return [Path(shutil.copytree(HERE / name, self.folder / name)) for name in names][0]

    def mirror(self, package: Path, *names: str) -> None:
        """Serves some of the packages here to another, as git repositories in place of their addresses."""
        mirrors = []
        for name in names:
            address, version = MIRRORED[name]
            repository = self.copy(name)
            for command in ["init -q", "add .", "commit -qm first", f"tag {version}"]:
                author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
                subprocess.run(["git", "-C", repository, *author, *command.split()], check=True)
            mirrors.append({"original": address, "mirror": str(repository)})
        self.write(f"{package.name}/.swiftpm/configuration/mirrors.json", json.dumps({"object": mirrors, "version": 1}))

    def contents(self) -> dict[Path, bytes]:
        files = (path for path in self.folder.rglob("*") if ".build" not in path.parts and path.is_file())
        return {path: path.read_bytes() for path in files}

    def test_an_ios_library_passes_its_tests(self) -> None:
        package = self.copy("Picker", "Portable")
        self.mirror(package, "Albums", "OpenCombine")
        dot = package / "Sources/Picker/Media.xcassets/Icons/dot.imageset/dot.png"
        subprocess.run(["vips", "black", dot, "8", "6"], check=True)
        before = self.contents()

        refusal = self.swift("test", "--package-path", package, status=1).stderr
        self.assertIn(f"{package}/Sources/Picker/Cell.swift:3:24: error: UICollectionViewCell needs a screen", refusal)
        self.assertIn("--without-views", refusal)

        first = self.swift("test", "--package-path", package, "--without-views")
        self.assertIn("Executed 6 tests, with 0 failures", first.stdout)
        self.assertIn("Test run with 1 test", first.stdout)
        self.assertIn("Left out Sources/Picker/CellFactory.swift: it uses PhotoCell", first.stderr)
        self.assertEqual(self.contents(), before)
        self.assertFalse(self.library.exists())
        self.assertEqual(list(package.glob(".build/**/PhotosEngine*.build")), [])

        # Only what has changed is compiled again, and a failure names the user's own file.
        untouched = next(package.glob(".build/**/Clock.shadow*.o"))
        compiled_at = untouched.stat().st_mtime_ns
        tests = package / "Tests/PickerTests/PickerTests.swift"
        tests.write_text(tests.read_text().replace('"tick cuckoo"', '"silence"'))
        line = next(number for number, text in enumerate(tests.read_text().splitlines(), 1) if "silence" in text)
        second = self.swift("test", "--package-path", package, "--exclude", "Cell.swift", status=1)
        self.assertIn(f"{tests}:{line}: error: RewritingTests.testAnOverride", second.stdout)
        self.assertRegex(second.stdout, "Test run with 1 test.* passed")
        self.assertEqual(untouched.stat().st_mtime_ns, compiled_at)

    def test_tests_have_a_home_of_their_own(self) -> None:
        manifest = """
            // swift-tools-version: 6.0
            import PackageDescription
            let package = Package(name: "Home", platforms: [.iOS(.v16)], targets: [.testTarget(name: "HomeTests")])
            """
        tests = """
            import Testing
            import XCTest

            func printFolders() {
                let home = URL(fileURLWithPath: NSHomeDirectory())
                let folders = [home, .documentsDirectory, .cachesDirectory, .applicationSupportDirectory]
                for folder in folders + [FileManager.default.temporaryDirectory] {
                    print("folder", FileManager.default.fileExists(atPath: folder.path), folder.path)
                }
            }
            final class HomeTests: XCTestCase { func testFolders() { printFolders() } }
            @Test func folders() { printFolders() }
            """
        package = self.write("Home/Package.swift", manifest.lstrip()).parent
        self.write("Home/Tests/HomeTests/HomeTests.swift", tests)
        leftover = self.write("Home/.build/photokit/test-home/Documents/old.txt", "")
        self.environment["XDG_DATA_HOME"] = str(self.folder / "data")
        lines = self.swift("test", "--package-path", package).stdout.splitlines()
        places = ["", "/Documents", "/.cache", "/.local/share", "/tmp"]
        expected = [f"folder true {package}/.build/photokit/test-home{place}" for place in places]
        self.assertEqual([line for line in lines if line.startswith("folder ")], 2 * expected)
        self.assertFalse(leftover.exists())

    def test_a_rewrite_keeps_the_meaning_of_unusual_code(self) -> None:
        source = """
            import Foundation
            // This comment does not import PhotosTesting.
            #if os(Linux)
                print("Linux")
            #endif
            @objc protocol Titled { @objc optional var title: String { get }; @objc optional func close() }
            class Page: NSObject, Titled {
                var number = 1, title = "second"
                @objc var URL: NSURL?
            }
            print((Page() as Titled).title ?? "none", #keyPath(Page.URL), #keyPath(Page.URL.path))
            @objc protocol Counted { @objc(total) var count: Int { get } }
            class Book: NSObject, Counted {
                @objc(cover) var first: Page?
                @objc(open) var isOpen = false
                @objc var isLent = false, count = 0
                @objc var sequel: Book?
                @objc var task: Operation?
                var key: String { #keyPath(sequel.isOpen) }
            }
            print(#keyPath(Book.first.URL), Book().key, #keyPath(Book.isLent), #keyPath(Book.count))
            print(#keyPath(Book.task.isFinished))

            class Bell: NSObject { @objc func ring() { print("ring") } }
            let bell: Any = Bell()
            let center = NotificationCenter.default
            for remove in [
                { center.removeObserver(bell) }, { center.removeObserver(bell, name: .init("a"), object: nil) },
                { [bell].forEach(center.removeObserver) },
            ] {
                center.addObserver(bell, selector: #selector(Bell.ring), name: .init("a"), object: nil)
                center.post(name: .init("a"), object: nil)
                remove()
                center.post(name: .init("a"), object: nil)
            }
            struct Counter {
                var count = 3
                mutating func removeObserver(_ number: Int) { count -= number }
            }
            var counter = Counter()
            counter.removeObserver(1)
            print(counter.count)

            try await Task.sleep(for: .milliseconds(1))
            await MainActor.run { print(Thread.isMainThread, Thread.current.isMainThread) }
            """
        script = self.write("unusual.swift", source)
        self.addCleanup(self.forget, script)
        expected = ["second URL URL.path", "cover.URL sequel.open isLent total", "task.finished"]
        expected += ["ring", "ring", "ring", "2", "true true"]
        self.assertEqual(self.swift(script).stdout.splitlines(), expected)

    def test_a_mac_tool_runs(self) -> None:
        package = self.copy("Exporter")
        self.mirror(package, "swift-crypto")
        done = self.swift("run", f"--package-path={package}", "PhotosExport", "--exclude", "a b", status=3)
        expected = [
            "arguments --exclude,a b",
            "assets 0",
            "GET 2 1:05 1000000 the mirror public.jpeg 1.5 0.0",
            "sqlite true",
            "digest ba7816",
        ]
        self.assertEqual(done.stdout.splitlines(), expected)
        logged = ["[example:export] error: 2 files of <private>, a name", "fault: 2 files of <private>, a name"]
        self.assertEqual(done.stderr.splitlines()[-3:], ["to standard error", *logged])
        self.assertTrue(self.library.exists())

    def test_a_script_runs_and_its_errors_name_its_lines(self) -> None:
        # As an editor on Windows would save it.
        lines = ["\ufeff#!/usr/bin/env swift", "import Photos", "print(CommandLine.arguments[1], PHAsset().duration)"]
        script = self.write("my tool.swift", "\r\n".join(lines))
        self.addCleanup(self.forget, script)
        self.assertEqual(self.swift(script.name, "--help").stdout, "--help 0.0\n")
        self.write(script.name, "import Photos\n\nclass A { @objc func f() { nothing() } }\n")
        self.assertIn(f"{script}:3:28: error: cannot find 'nothing'", self.swift(script, status=1).stderr)

    def test_an_ios_program_has_a_home_of_its_own_and_the_persons_library(self) -> None:
        source = """
            import Photos
            import UIKit
            let temporary = FileManager.default.temporaryDirectory
            for folder in [URL.documentsDirectory, .cachesDirectory, .applicationSupportDirectory, temporary] {
                print(FileManager.default.fileExists(atPath: folder.path), folder.path)
            }
            print(PHPhotoLibrary.defaultURL.path, CommandLine.arguments.last!)
            """
        manifest = """
            // swift-tools-version: 6.0
            import PackageDescription
            let package = Package(name: "app", platforms: [.iOS(.v16)], targets: [.executableTarget(name: "app")])
            """
        script = self.write("app.swift", source)
        self.addCleanup(self.forget, script)
        package = self.write("app/Package.swift", manifest.lstrip()).parent
        self.write("app/Sources/app/main.swift", source)
        del self.environment["PHOTOKIT_LIBRARY"]
        self.environment["XDG_DATA_HOME"] = str(self.folder / "data")
        ours = self.folder / "data/photokit"
        places = ["Documents", ".cache", ".local/share", "tmp"]
        expected = [f"true {ours}/programs/app/{place}" for place in places] + [f"{ours}/library a=b"]
        self.assertEqual(self.swift(script, "a=b").stdout.splitlines(), expected)
        self.assertEqual(self.swift("run", "--package-path", package, "app", "a=b").stdout.splitlines(), expected)

    def forget(self, script: Path) -> None:
        """Removes a script's build folder."""
        for source in ROOT.glob(".build/scripts/*/Sources/Script/*.swift"):
            if str(script) in source.read_text():
                shutil.rmtree(source.parents[2])

    def test_what_cannot_be_kept_is_an_error_that_says_why(self) -> None:
        cases = {
            "import CoreML": "1:8: error: Apple's CoreML does not exist on Linux",
            "import SwiftUI\nstruct A: View {}": "2:11: error: View needs a screen",
            "let session = AVCaptureSession()": "1:15: error: AVCaptureSession needs a camera",
            'class A { @objc func f() {} }\nlet s = Selector(("f"))': "2:9: error: Linux cannot find a method",
            'class A { @objc func f() {} }\nlet n = "f", s = Selector(n)': "2:18: error: Linux cannot find a method",
            "class A { @objc(c) var b = 1; @objc var a = make() }\nlet k = #keyPath(A.a.b)": "2:18: error: this b may",
            "let s = #selector(getter: A.b)": "1:19: error: only a #selector that names a method",
            "extension PHAsset { override var hash: Int { 0 } }": "1:21: error: an extension of PHAsset",
            "class A { @NSManaged var b: Int }": "1:11: error: @NSManaged needs Core Data",
        }
        for source, message in cases.items():
            with self.subTest(source):
                script = self.write("a.swift", source)
                self.assertIn(f"{script}:{message}", self.swift(script, status=1).stderr)

    def test_a_bad_command_line_or_package_is_named(self) -> None:
        self.assertIn("no Package.swift in", self.swift("build", "--package-path", self.folder, status=1).stderr)
        self.assertIn("'tset' is not build, test or run", self.swift("tset", status=2).stderr)
        self.assertIn("--platform is ios or macos", self.swift("build", "--platform", "tv", status=2).stderr)
        package = self.copy("Albums")
        refusal = self.swift("build", "--package-path", package, "--exclude", "X", status=2).stderr
        self.assertIn("'X' matches no source", refusal)
        source = self.write("Albums/Sources/PhotosCore/Old.m", "")
        self.assertIn(f"{source}: error: Objective-C", self.swift("build", "--package-path", package, status=1).stderr)

    @unittest.skipUnless("PHOTOKIT_API_TABLE" in os.environ, "it needs the table of Apple's API")
    def test_every_class_and_member_can_be_mocked(self) -> None:
        text, count = mocks.script(Path(os.environ["PHOTOKIT_API_TABLE"]))
        self.assertGreater(text.count("override"), 300)
        script = self.write("mocks.swift", text)
        self.addCleanup(self.forget, script)
        self.assertEqual(self.swift("--platform", "ios", script).stdout, f"{count}\n")
