"""The least quality that a change must keep. The sets are small, so these are gates and no claim of quality.

The data folder has `coco/`, photos with a `labels.json` of their captions and objects; `faces/sN/M.png`, portraits of
person N; `text/`, pictures with a `labels.json` of their words; and YuNet's file.
"""

import itertools
import json
import re
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

import samples
from library import DATA, SCENES, Library, portraits, scenes_with


def report(what, share):
    print(f"\n{what}: {share:.3f}", file=sys.stderr)
    return share


def pairs(groups):
    return {pair for group in groups for pair in itertools.combinations(sorted(group), 2)}


class Content(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.library = Library(DATA / "coco")
        cls.library.run("analyze", "--only", "content")

    def test_a_caption_finds_its_photo_first(self):
        def is_found(scene):
            return self.library.names("--like", scene["captions"][0], "--limit", 1) == [scene["file"]]

        with ThreadPoolExecutor(2) as pool:
            found = sum(pool.map(is_found, SCENES))
        self.assertGreaterEqual(report("Captions whose first hit is right", found / len(SCENES)), 0.90)

    def test_other_languages_work(self):
        cats = {path.name for path in scenes_with("cat")}
        for words in ["eine Katze", "un gato", "猫", "кошка"]:
            self.assertLessEqual(set(self.library.names("--like", words, "--limit", 2)), cats, words)

    def test_without_a_limit_only_good_matches_come(self):
        found = set(self.library.names("--like", "cat"))
        self.assertTrue(found)
        self.assertLessEqual(found, {path.name for path in scenes_with("cat")})
        self.assertEqual(self.library.names("--like", "a galaxy seen through a telescope"), [])
        self.assertEqual(len(self.library.names("--like", "a galaxy seen through a telescope", "--limit", 7)), 7)


class Faces(unittest.TestCase):
    def test_faces_are_grouped_by_person(self):
        library = Library(portraits(range(1, 41)))
        library.run("analyze", "--only", "faces")
        found = pairs(person["assets"] for person in library.people())
        true = pairs([f"{person}-{shot}.png" for shot in range(1, 11)] for person in range(1, 41))
        self.assertGreaterEqual(report("Pairwise precision of faces", len(found & true) / len(found)), 0.99)
        self.assertGreaterEqual(report("Pairwise recall of faces", len(found & true) / len(true)), 0.95)


class Text(unittest.TestCase):
    def test_words_are_read(self):
        labels = json.loads((DATA / "text/labels.json").read_text())
        library = Library(DATA / "text")
        library.run("analyze", "--only", "text")
        read = {
            asset["filename"]: re.findall(r"\w+", " ".join(asset["text"]).lower()) for asset in library.records("list")
        }
        hits = [word.lower() in read[name] for name, words in labels.items() for word in words]
        self.assertGreaterEqual(report("Words read", sum(hits) / len(hits)), 0.95)
        self.assertIn("sign0.jpg", library.names("--search", " ".join(labels["sign0.jpg"])))


class Copies(unittest.TestCase):
    def test_compressed_copies_are_all_found_and_nothing_else(self):
        folder = samples.new_folder()
        originals = [scene["file"] for scene in SCENES[::3]]
        for name in originals:
            samples.run("convert", DATA / "coco" / name, "-resize", "50%", "-quality", "50", folder / f"copy-{name}")
        library = Library(DATA / "coco", folder)
        names = {identifier: name for name, identifier in library.ids().items()}
        groups = [
            (group["kind"], [names[asset] for asset in group["assets"]]) for group in library.records("duplicates")
        ]
        self.assertEqual(sorted(groups), sorted(("same", [name, f"copy-{name}"]) for name in originals))
