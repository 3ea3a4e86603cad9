"""People and search with no model installed. The tests with the real models are in Tests/Models."""

from harness import BrowserTest
from samples import MARKUP
from selenium.webdriver.common.keys import Keys


class People(BrowserTest):
    def people(self):
        return [(person["name"], len(person["assets"])) for person in self.records("people")]

    def test_a_person_is_tagged_corrected_and_hidden_by_hand(self):
        self.photokit("person", "tag", MARKUP, self.id_of("old.jpg"))
        self.view("halves.jpg")
        self.press("More")
        self.press("Add a person…")
        self.find("dialog input").send_keys(MARKUP, Keys.ENTER)
        self.until(self.people, [(MARKUP, 2)])

        self.open("/people")
        self.press(MARKUP)
        self.until(self.tiles, ["halves.jpg", "old.jpg"])
        self.click(self.tile("old.jpg"))
        self.expect_viewer_on("old.jpg")
        self.press("More")
        self.press(f"Not {MARKUP}")
        self.until(self.people, [(MARKUP, 1)])

        self.open("/people")
        self.js("arguments[0].click()", self.find(".people-cards .icon-button"))
        self.press("Hide this person")
        self.until(self.people, [])
        self.press("Hidden (1)")
        self.expect_text(".people-cards b", MARKUP)

    def test_a_search_says_what_is_missing_and_leads_to_sizes_and_licences(self):
        self.open("/search?q=castle")
        self.press("Set that up")
        self.expect_text(".analysis .button", "Download 1.6 GB")
        self.assertIn("Apache 2.0", self.text(".analysis"))

    def test_bad_requests_are_refused(self):
        old = self.id_of("old.jpg")
        for method, path, body, status in [
            ("GET", "people/nobody", None, 404),
            ("GET", f"assets/{old}/face?region=0,0,2,nan", None, 400),
            ("GET", "assets?search=a&order=size", None, 400),
            ("GET", f"assets?like={old}", None, 422),
            ("POST", "people", {"name": " ", "ids": [old]}, 409),
            ("POST", "people", {"name": "Ada", "ids": [old], "region": "0,0,1,1"}, 404),
        ]:
            self.assertEqual(self.request(method, f"/api/{path}", body).status, status, path)
        self.assertEqual(self.people(), [])
