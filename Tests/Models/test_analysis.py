"""What an owner does with the models, and what can go wrong around them."""

import os
import shutil
import signal
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing
from pathlib import Path

import samples
from library import DATA, MODELS, SCENES, Library, portraits, scenes_with


def wait_for(probe):
    deadline = time.monotonic() + 120
    while not (value := probe()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)
    return value


def analysed_count(library, subject):
    try:
        with closing(sqlite3.connect(f"file:{library.path}/analysis/{subject}.sqlite?mode=ro", uri=True)) as database:
            return database.execute("SELECT count(*) FROM file").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def inference_workers(parent):
    found = subprocess.run(
        ["pgrep", "-P", str(parent.pid), "-f", "worker(-tool)? infer"], capture_output=True, check=False
    )
    return [int(word) for word in found.stdout.split()]


def some_scenes(count):
    """Photos without a cat or a pizza, for which the tests search."""
    plain = [scene for scene in SCENES if not {"cat", "pizza"} & set(scene["objects"])]
    return [DATA / "coco" / scene["file"] for scene in plain[:count]]


class Searching(unittest.TestCase):
    def test_videos_and_changed_pictures_are_found_by_content(self):
        folder = samples.new_folder()
        cat, pizza = scenes_with("cat")[0], scenes_with("pizza")[0]
        inputs = [word for path in (pizza, cat) for word in ("-loop", "1", "-r", "1", "-t", "10", "-i", path)]
        joined = "[0]scale=320:240,setsar=1[a];[1]scale=320:240,setsar=1[b];[a][b]concat,format=yuv420p"
        samples.run("ffmpeg", "-v", "error", *inputs, "-filter_complex", joined, folder / "clip.mp4")
        samples.run("convert", pizza, "-gravity", "center", "-crop", "80%x80%+0+0", folder / "cropped.jpg")
        library = Library(folder, pizza, *some_scenes(6))
        library.run("analyze", "--only", "content")
        self.assertEqual(library.names("--like", "a cat", "--limit", 1), ["clip.mp4"], "the cat is in its second half")
        ids = library.ids()
        self.assertEqual(library.names("--like-asset", ids[pizza.name], "--type", "photo"), ["cropped.jpg"])

        library.run("set", ids["clip.mp4"], "--hidden", "true")
        self.assertNotIn("clip.mp4", library.names("--like", "a cat", "--limit", 100))
        self.assertEqual(library.attempt("delete", "--like", "pizza").returncode, 2)
        library.run("delete", "--like", "pizza", "--limit", 2)
        self.assertEqual(sorted(library.names()), sorted(path.name for path in some_scenes(6)))

    def test_turned_text_is_read_and_a_purge_removes_it(self):
        folder = samples.new_folder()
        for angle, word in [
            (0, "Marmalade"),
            (12, "Lighthouse"),
            (90, "Accordion"),
            (180, "Porcupine"),
            (270, "Telescope"),
        ]:
            draw = ["-size", "600x200", "xc:white", "-gravity", "center", "-pointsize", "48", "-annotate", "0", word]
            samples.run("convert", "-font", "DejaVu-Sans", *draw, "-rotate", str(angle), folder / f"{angle}.png")
        library = Library(folder)
        library.run("analyze", "--only", "text")
        read = {asset["filename"]: asset["text"] for asset in library.records("list")}
        words = [read[f"{angle}.png"] for angle in (0, 12, 90, 180, 270)]
        self.assertEqual(words, [["Marmalade"], ["Lighthouse"], ["Accordion"], ["Porcupine"], ["Telescope"]])

        library.run("delete", "--search", "marmalade")
        library.run("purge")
        stored = b"".join(path.read_bytes().lower() for path in library.path.rglob("*") if path.is_file())
        self.assertIn(b"lighthouse", stored)
        self.assertNotIn(b"marmalade", stored)


class People(unittest.TestCase):
    def test_an_imported_name_spreads_and_new_photos_join(self):
        folder = portraits([1, 2], range(1, 6))
        samples.run("exiftool", "-q", "-overwrite_original", "-XMP:PersonInImage=Ada", folder / "1-1.png")
        library = Library(folder)
        library.run("analyze", "--only", "faces")
        ada, other = library.people()
        self.assertEqual((ada["name"], ada["assets"]), ("Ada", {f"1-{shot}.png" for shot in range(1, 6)}))
        library.run("person", "name", other["id"][:8], "Bo")
        library.run("person", "remove", "Bo", library.ids()["2-1.png"])

        library.run("import", portraits([1, 2], [6, 7]))
        library.run("analyze", "--only", "faces")
        self.assertEqual(sorted(library.names("--search", "bo")), [f"2-{shot}.png" for shot in range(2, 8)])
        self.assertEqual(library.records("show", library.ids()["1-7.png"])[0]["people"], ["Ada"])

        before = library.people()
        shutil.rmtree(library.path / "analysis")
        library.run("analyze", "--only", "faces")
        self.assertEqual(library.people(), before, "decisions outlast the results")

    def test_two_faces_of_one_photo_are_two_people(self):
        folder = samples.new_folder()
        for number, shots in enumerate([(1, 2), (3, 4)]):
            faces = [DATA / f"faces/s5/{shot}.png" for shot in shots]
            samples.run("convert", *faces, "-bordercolor", "gray", "-border", "40", "+append", folder / f"{number}.png")
        library = Library(folder)
        library.run("analyze", "--only", "faces")
        self.assertEqual([person["assets"] for person in library.people()], [{"0.png", "1.png"}] * 2)


class Faults(unittest.TestCase):
    def start(self, library):
        process = subprocess.Popen(library.command("analyze", "--only", "content"), stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        wait_for(lambda: analysed_count(library, "content") >= 2)
        return process

    def test_a_killed_command_goes_on_and_a_killed_worker_is_replaced(self):
        library = Library(*some_scenes(40))
        process = self.start(library)
        process.kill()
        process.wait()
        kept = analysed_count(library, "content")
        self.assertLess(kept, 40)

        process = self.start(library)
        worker = wait_for(lambda: analysed_count(library, "content") > kept and inference_workers(process))[0]
        self.assertIn("Seccomp:\t2", Path(f"/proc/{worker}/status").read_text())
        os.kill(worker, signal.SIGKILL)
        self.assertEqual(process.wait(), 0)
        self.assertEqual(analysed_count(library, "content"), 40)

    def test_a_damaged_model_is_named_and_the_others_go_on(self):
        models = samples.new_folder()
        for pattern in ["yunet*", "ppocr*"]:
            (installed,) = MODELS.glob(pattern)
            shutil.copytree(installed, models / installed.name)
        (damaged,) = models.glob("*/describer.onnx")
        with damaged.open("r+b") as file:
            file.seek(1_000_000)
            file.write(b"rot")
        library = Library(DATA / "text/sign0.jpg")
        done = library.attempt("analyze", PHOTOKIT_MODELS=models)
        self.assertEqual(done.returncode, 1)
        self.assertIn(f"{damaged} is damaged", done.stderr)
        self.assertEqual([analysed_count(library, subject) for subject in ["faces", "text"]], [0, 1])
        self.assertIn("damaged", library.attempt("models", "list", PHOTOKIT_MODELS=models).stdout)

    def test_a_missing_runtime_says_how_to_get_it(self):
        done = Library(*some_scenes(1)).attempt("analyze", PHOTOKIT_ONNXRUNTIME="/nowhere.so")
        self.assertEqual(done.returncode, 1)
        self.assertIn("scripts/runtime", done.stderr)

    def test_an_evicted_original_is_downloaded_only_when_asked(self):
        cat = scenes_with("cat")[0]
        library = Library(cat, *some_scenes(2))
        library.run("remote", "set", samples.new_folder())
        library.run("sync")
        library.run("optimize", "--keep", "0")
        library.run("optimize", "--off")
        passes = library.records("analyze", "--only", "content,faces")
        self.assertEqual([(each["done"], each["waiting"]) for each in passes], [(0, 3), (0, 3)])
        self.assertEqual({asset["resources"][0]["location"] for asset in library.records("list")}, {"remote"})
        self.assertEqual(library.names("--like", "a cat", "--limit", 1), [cat.name], "its thumbnail was looked at")
        passes = library.records("analyze", "--only", "content,faces", "--network")
        self.assertEqual([(each["done"], each["waiting"]) for each in passes], [(3, 0), (3, 0)])
