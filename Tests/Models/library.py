"""A library that is used through the real command, with the real models."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import samples

DATA = Path(os.environ["PHOTOKIT_ANALYSIS_DATA"])
MODELS = Path(os.environ["PHOTOKIT_MODELS"])
SCENES = json.loads((DATA / "coco/labels.json").read_text())


def scenes_with(thing):
    """The photos in which a thing is largest, first."""
    found = [scene for scene in SCENES if thing in scene["objects"]]
    return [DATA / "coco" / scene["file"] for scene in sorted(found, key=lambda scene: -scene["objects"][thing])]


def portraits(people, shots=range(1, 11)):
    """A folder with some shots of some people, named as 3-1.png."""
    folder = samples.new_folder()
    for person in people:
        for shot in shots:
            shutil.copy(DATA / f"faces/s{person}/{shot}.png", folder / f"{person}-{shot}.png")
    return folder


class Library:
    def __init__(self, *sources):
        self.path = samples.new_folder()
        self.run("import", *sources)

    def command(self, *words):
        return [str(word) for word in [samples.PHOTOKIT, *words, "--library", self.path]]

    def run(self, *words):
        done = self.attempt(*words)
        assert done.returncode == 0, f"{words}: {done.stderr}"
        return done.stdout

    def attempt(self, *words, **variables):
        environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
        return subprocess.run(self.command(*words), capture_output=True, text=True, env=environment, check=False)

    def records(self, *words):
        return [json.loads(line) for line in self.run(*words, "--json").splitlines()]

    def names(self, *selection):
        return [asset["filename"] for asset in self.records("list", *selection)]

    def ids(self):
        return {asset["filename"]: asset["id"] for asset in self.records("list", "--all")}

    def people(self):
        """Each person as the command gives it, with the names of the files in place of their IDs."""
        names = {identifier: name for name, identifier in self.ids().items()}
        return [{**person, "assets": {names[asset] for asset in person["assets"]}} for person in self.records("people")]
