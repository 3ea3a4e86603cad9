"""Albums and selections as zips."""

import os
import re
import unittest
from pathlib import Path
from urllib.parse import quote

import samples
from family import FamilyTest, picture, tags_of, trip_files, unzipped


class Downloads(FamilyTest):
    def archive(self, query):
        response = self.request("GET", f"/api/archive?{query}")
        self.assertEqual((response.status, response.headers["Content-Type"]), (200, "application/zip"))
        return response

    def test_originals_come_byte_for_byte_with_their_edits_and_dates(self):
        ids = self.ids()
        self.api("POST", f"assets/{ids['shown.jpg']}/edit", {"rotate": 90})
        response = self.archive("album=" + self.make_album('A/"trip"\r\né', list(ids.values())))
        self.assertRegex(response.headers["Content-Disposition"], r"filename\*=UTF-8''A__trip___%C3%A9\.zip$")
        folder = samples.new_folder()
        (folder / "all.zip").write_bytes(response.body)
        samples.run("unzip", "-q", folder / "all.zip", "-d", folder / "out")
        files = {file.name: file.read_bytes() for file in (folder / "out").iterdir()}
        self.assertEqual(tags_of(files.pop("shown-edited.jpg"))[0]["ImageWidth"], 480)
        self.assertEqual(files, {file.name: file.read_bytes() for file in trip_files().iterdir()})
        # 19:30 in Paris.
        self.assertEqual((folder / "out/shown.jpg").stat().st_mtime, 1723915800)

    def test_jpegs_have_their_names_and_the_librarys_dates(self):
        asset = self.api("POST", "uploads?name=drawing.png", picture(1))["asset"]
        self.api("PATCH", "assets", {"ids": [asset], "date": "1999-12-31T23:59:58-04:00"})
        selection = self.api("POST", "archive", {"ids": [asset, self.id_of("live.jpg")]})["selection"]
        files = unzipped(self.archive(f"selection={selection}&format=jpeg").body)
        self.assertEqual(sorted(files), ["drawing.jpg", "live.jpg"])
        drawing, live = tags_of(files["drawing.jpg"], files["live.jpg"])
        stated = [drawing[tag] for tag in ["FileType", "DateTimeOriginal", "OffsetTimeOriginal", "ImageWidth"]]
        self.assertEqual(stated, ["JPEG", "1999:12:31 23:59:58", "-04:00", 32])
        self.assertAlmostEqual(live["GPSLatitude"], 48.8566, places=4)

    def test_names_stay_apart_and_inside_the_folder(self):
        names = ["a.png", "A.png", "a.png", "..\\..\\b.png", "CON.png", "日本 é.png", "c\n:.png", "...png"]
        ids = [self.api("POST", f"uploads?name={quote(name)}", picture(n))["asset"] for n, name in enumerate(names)]
        files = unzipped(self.archive("album=" + self.make_album("Names", ids)).body)
        expected = ["a.png", "A (2).png", "a (3).png", "_.._b.png", "_CON.png", "日本 é.png", "c__.png", "_.png"]
        self.assertEqual(files, {name: picture(number) for number, name in enumerate(expected)})

    def test_a_missing_file_is_named_in_the_zip(self):
        lost = next(file for file in (self.library / "originals").rglob("*.mkv"))
        lost.unlink()
        files = unzipped(self.archive(f"ids={self.id_of('old.mkv')},{self.id_of('shown.jpg')}").body)
        self.assertEqual(sorted(files), ["Not included.txt", "shown.jpg"])
        self.assertRegex(files["Not included.txt"], b"^old.mkv: ")

    @unittest.skipUnless(os.environ.get("PHOTOKIT_LONG"), "it writes 5 GB: scripts/torture runs it")
    def test_an_archive_above_4_gib_unzips_and_takes_little_memory(self):
        folder = samples.new_folder()
        with (folder / "long.mp4").open("wb") as movie:
            movie.write((trip_files() / "clip.mp4").read_bytes() + b"\0\0\0\0free")
            movie.truncate(4_400_000_000)
        samples.png(folder / "z-after.png", 1)
        self.photokit("import", "--in-place", "--album", "Long", folder)
        album = self.api("GET", "albums")["albums"][0]["id"]
        url = f"http://127.0.0.1:{self.port}/api/archive?album={album}"
        archive = samples.new_folder() / "long.zip"
        self.addCleanup(archive.unlink)
        samples.run("curl", "-sSf", "--oauth2-bearer", self.token, "-o", archive, url)
        self.assertRegex(samples.run("unzip", "-t", archive), r"long.mp4 +OK\n.*z-after.png +OK\nNo errors")
        self.assertIn("4400000000", samples.run("unzip", "-l", archive))
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self.server.pid}/status").read_text())
        self.assertLess(int(peak[1]), 150_000)
