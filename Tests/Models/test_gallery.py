"""The gallery analyses by itself, and its pages show what it has found."""

from harness import BrowserTest
from library import DATA, portraits, scenes_with
from selenium.webdriver.common.keys import Keys


class Finding(BrowserTest):
    def add(self, *sources):
        self.photokit("import", *sources)
        total = len(self.records("list"))
        for model in range(3):
            for count in range(1, total + 1):
                # Each step has the harness's patience, however slow the machine is.
                self.until(
                    lambda model=model, count=count: (
                        self.api("GET", "analysis")["models"][model].get("done", 0) >= count
                    )
                )

    def test_one_box_joins_content_and_words(self):
        first, second = scenes_with("cat")[:2]
        self.add(first, second, scenes_with("pizza")[0], DATA / "text/sign0.jpg")
        self.photokit("set", self.id_of(first.name), "--date", "2019-05-01T12:00")
        self.open("/search?q=a+cat")
        self.until(lambda: sorted(self.tiles()), sorted([first.name, second.name]))
        self.expect_text(".order-switch [aria-current]", "Best first")
        self.press("Show weaker matches")
        self.until(lambda: len(self.tiles()), len(self.records("list")))
        self.open("/search?q=a+cat+in+2019")
        self.until(self.tiles, [first.name])

        self.view("sign0.jpg")
        self.keys("i")
        self.expect_text(".picture-text", "\n".join(self.stored("sign0.jpg")["text"]))

    def test_people_are_named_and_merged(self):
        self.add(portraits([1, 2], [1, 2, 3]))
        self.open("/people")
        self.until(lambda: self.js("$$('.people-cards img.loaded').length"), 2)
        self.press("Add a name")
        self.find("dialog input").send_keys("Ada", Keys.ENTER)
        self.press("Ada")
        self.until(lambda: len(self.tiles()), 3)
        self.press("Person options")
        self.press("Merge with…")
        self.click(".face-choices label")
        self.press("Merge")
        self.until(lambda: len(self.tiles()), 6)
        self.assertEqual([(person["name"], len(person["assets"])) for person in self.records("people")], [("Ada", 6)])
