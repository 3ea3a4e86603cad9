"""Builds and runs the listings of the README and the docs, for scripts/check-consumer.

listings.py add PACKAGE              adds the docs' dependency line and Swift listings to a copy of Examples
listings.py run PROGRAMS SCRATCH     runs them and the shell listings, under scripts/with-s3

The Apple library is one from $PHOTOKIT_CORPUS/apple.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MODULES = ["Photos", "PhotosAdapter", "PhotosManagement", "PhotosSearch"]
DEADLINE = 300
EXAMPLES_DEPENDENCY = '.package(name: "OpenPhotoKit", path: "..")'
# Lines that build, install or measure. Any other line of a shell listing is run.
NOT_RUN = re.compile(
    r"(\w+=\S+ )?(\S*scripts/|sudo |systemctl |cat .*photokit-link|swift (build|package|test)|install |git )"
    # scripts/check-models runs these, since they need the models.
    r"|photokit (models install|analyze|list --like)"
    # The gallery's tests run these, since they need a certificate, a server's own address or an ID from earlier output.
    r"|rclone |photokit (serve .*--tls-cert|(device|share) revoke)"
)
RUNS_UNTIL_STOPPED = re.compile(r"photokit (serve|.*--watch)")
TARGETS = """
package.targets += [
    .executableTarget(name: "readme", dependencies: [product("Photos")]),
    .executableTarget(
        name: "listings", dependencies: %s.map(product), swiftSettings: [.unsafeFlags(["-suppress-warnings"])]),
    .testTarget(name: "ListingTests", dependencies: [product("PhotosTesting")]),
]
"""


@dataclass
class Listing:
    page: Path
    line: int
    text: str

    @property
    def name(self) -> str:
        return f"{self.page.name}:{self.line}"

    @property
    def file(self) -> str | None:
        """Where a whole Swift file goes in the package."""
        if named := re.match(r"// ((Sources|Tests)/\S+)\n", self.text):
            return named[1]
        if self.page == ROOT / "README.md":
            return "Sources/readme/main.swift"
        return f"Tests/ListingTests/{self.page.stem}{self.line}.swift" if "@Test" in self.text else None

    @property
    def is_for_manifest(self) -> bool:
        return self.text.startswith(".")

    @property
    def declares_dependency(self) -> bool:
        return self.text.startswith(".package(")

    @property
    def declares_targets(self) -> bool:
        return self.is_for_manifest and not self.declares_dependency


def listings(language: str) -> Iterator[Listing]:
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = page.read_text()
        for block in re.finditer(r"^```(\w*)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
            if block[1] == language:
                # The docs' absolute paths become folders of the trial.
                local = re.sub(r'(?<=[ "=])/(?=(media|mnt|srv)/)', "", block[2])
                yield Listing(page, text.count("\n", 0, block.start()) + 2, local)


def fragments() -> list[Listing]:
    return [listing for listing in listings("swift") if not listing.file and not listing.is_for_manifest]


def with_documented_dependency(manifest: str) -> str:
    """Replaces the examples' dependency by path with the line that the docs give, pointed at this repository."""
    [line] = [listing.text.strip() for listing in listings("swift") if listing.declares_dependency]
    if EXAMPLES_DEPENDENCY not in manifest:
        sys.exit(f"The manifest has no {EXAMPLES_DEPENDENCY}")
    return manifest.replace(EXAMPLES_DEPENDENCY, line.replace("/path/to/OpenPhotoKit", str(ROOT)))


def add(package: Path) -> None:
    def write(name: str, text: str) -> None:
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text)

    def located(listing: Listing, text: str) -> str:
        return f'#sourceLocation(file: "{listing.page.name}", line: {listing.line})\n{text}#sourceLocation()\n'

    manifest = with_documented_dependency((package / "Package.swift").read_text()) + TARGETS % json.dumps(MODULES)
    for listing in listings("swift"):
        if listing.declares_targets:
            manifest += f"package.targets += [\n{listing.text}]\n"
        elif listing.file:
            write(listing.file, listing.text)
    write("Package.swift", manifest)

    source = "".join(f"import {module}\n" for module in MODULES)
    source += "@MainActor let fragments: [String: () async throws -> Void] = [\n"
    for listing in fragments():
        body = re.sub(r"^import .*", "", listing.text, flags=re.MULTILINE)
        source += f'"{listing.name}": {{ () async throws in\n{located(listing, body)}}},\n'
    write("Sources/listings/Fragments.swift", source + "]\n")
    write("Sources/listings/Context.swift", (HERE / "Context.swift").read_text())


class Trial:
    """A home folder with the files and the library that the docs speak of."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.environment = {**os.environ, "HOME": str(home), "PHOTOKIT_LIBRARY": str(home / "library")}
        self.environment["no_proxy"] = "*"
        # There is no terminal on which to ask for an account's password.
        self.environment["PHOTOKIT_PASSWORD"] = "a listing's password"
        self.running: list[subprocess.Popen[str]] = []

    def run(self, command: str) -> str:
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", command],
            cwd=self.home,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=DEADLINE,
        )
        if done.returncode != 0:
            sys.exit(f"This ended with status {done.returncode}:\n{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def start(self, command: str) -> None:
        """Returns once the command has said that it serves or watches."""
        process = subprocess.Popen(
            ["bash", "-c", f"exec 2>&1; exec {command}"],
            cwd=self.home,
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.running.append(process)
        assert process.stdout
        if not re.match("http|Imported|Received", first := process.stdout.readline()):
            sys.exit(f"This did not start:\n{command}\n{first}")

    def stop(self) -> None:
        while self.running:
            process = self.running.pop()
            process.terminate()
            if process.wait(DEADLINE) != 0:
                sys.exit(f"This ended with status {process.returncode}: {process.args!r}")

    def identifier(self, search: str) -> str:
        return str(json.loads(self.run(f"photokit list --search {search} --json"))["id"])


def run_shell(listing: Listing, trial: Trial) -> None:
    if "user restore" in listing.text:
        print(f"Not run, since it starts from a lost disk, as a test of the gallery does: {listing.name}")
        return
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    photo = trial.identifier("large")
    stand_ins = {
        "3F2A": photo,
        "9C41": trial.identifier("clip"),
        '"…"': f'"{photo}"',
        "s3://my-bucket/": f"s3://photos/{listing.page.stem}/",
        "photokit serve": f"photokit serve --port {port}",
        "localhost:7468": f"localhost:{port}",
        "$TOKEN": '$(cat "$PHOTOKIT_LIBRARY/gallery-token")',
        "curl ": "curl --fail-with-body ",
        "swift run ": "",
        "~anna/": "~/",
    }
    if "--encrypt" in listing.text:
        trial.environment["PHOTOKIT_PASSPHRASE"] = "a listing's passphrase"
    if "--user anna" in listing.text and "user add anna" not in listing.text:
        trial.run("photokit user add anna")
    if "curl " in listing.text:
        trial.start(stand_ins["photokit serve"])
    for line in listing.text.replace("\\\n", "").splitlines():
        if NOT_RUN.match(line) or (".photoslibrary" in line and "PHOTOKIT_CORPUS" not in os.environ):
            print(f"Not run, in {listing.name}: {line}")
        elif line.startswith("export PHOTOKIT_PASSPHRASE="):
            trial.environment["PHOTOKIT_PASSPHRASE"] = line.partition("=")[2].strip("'")
        elif not line.startswith("export AWS_"):  # scripts/with-s3 has set them for its own server.
            for placeholder, value in stand_ins.items():
                line = line.replace(placeholder, value)
            if RUNS_UNTIL_STOPPED.match(line.split("#")[0]):
                trial.start(line)
                trial.stop()
            else:
                trial.run(line)


def run(programs: Path, scratch: Path) -> None:
    if os.environ.get("AWS_ENDPOINT_URL", "") != os.environ.get("PHOTOKIT_TEST_S3"):
        sys.exit("Run this under scripts/with-s3, so that no listing reaches a real bucket")
    os.environ["PATH"] = f"{programs}:{os.environ['PATH']}"
    template, home = scratch / "listings-template", scratch / "listings-home"
    template.mkdir()
    Trial(template).run(f'"{HERE}/fill-library"')

    def trial() -> Trial:
        shutil.rmtree(home, ignore_errors=True)
        return Trial(Path(shutil.copytree(template, home, symlinks=True)))

    trial().run("readme && vipsheader newest.jpg")
    for listing in fragments():
        trial().run(f"listings {listing.name}")
    for listing in listings("sh"):
        current = trial()
        try:
            run_shell(listing, current)
        finally:
            current.stop()
    print("The docs' listings run.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["add", package]:
            add(Path(package))
        case ["run", programs, scratch]:
            run(Path(programs).resolve(), Path(scratch).resolve())
        case _:
            sys.exit(__doc__)
