"""A reader of a lesson's page, for the tests of its exercises and of the work that it keeps."""

import json

from playwright.sync_api import expect

TWO = "02-the-nim-sum"
NIM_SUM = """def my_nim_sum(heaps):
    total = 0
    for heap in heaps:
        total ^= heap
    return total

exercise("nim-sum").check(my_nim_sum)"""

_IN_STORAGE = """([name, path, file]) => new Promise((resolve) => {
    indexedDB.open(name).onsuccess = ({ target: { result: database } }) => {
        const files = database.transaction("files", "readwrite").objectStore("files");
        const request = file ? files.put(file, path) : path ? files.get(path) : files.getAllKeys();
        request.transaction.oncomplete = () => resolve(JSON.stringify(request.result));
        database.close();
    };
})"""


class Reader:
    def __init__(self, context, site, lesson=TWO):
        self.page, self.site = context.new_page(), site
        self.open(lesson)

    def open(self, lesson):
        self.page.goto(f"{self.site.url}{lesson}.html")
        expect(self.page.locator(".nim-count")).not_to_be_empty()  # their work has been read

    @property
    def notice(self):
        return self.page.locator(".nim-notices")

    def box(self, name):
        return self.page.locator(f"#answer-{name}")

    def field(self, name):
        self.box(name).scroll_into_view_if_needed()  # the editor may be waiting for that
        return self.box(name).get_by_role("textbox")

    def feedback(self, name):
        return self.box(name).get_by_role("status")

    def check(self, name, answer, expected):
        self.field(name).fill(answer)
        self.box(name).get_by_role("button", name="Check").click()
        expect(self.feedback(name)).to_contain_text(expected, timeout=90_000)

    def play(self, board=None):
        """Take the first heap, and wait for the reply, which only Python can make."""
        board = board or self.page.locator(".nim-widget").first
        stones = board.locator("[data-key^=cut]")
        left = stones.count() - board.locator('[data-key^="cut:0:"]').count()
        board.locator('[data-key="cut:0:0"]').tap()
        expect(stones.nth(left - 1)).not_to_be_attached(timeout=90_000)
        expect(stones.first).to_be_attached(timeout=90_000)  # None can be taken until the reply.
        assert stones.count() < left

    def _storage(self, *request):
        found = self.page.evaluate(_IN_STORAGE, ["nim-course /a-course/lite/", *request])
        return found and json.loads(found)

    def files(self):
        return set(self._storage())

    def stored(self, path=f"{TWO}.ipynb"):
        return (self._storage(path) or {}).get("content")

    def store(self, path, notebook):
        """As another tab would, but without telling this one."""
        file = {"name": path, "path": path, "type": "notebook", "format": "json"}
        self._storage(path, file | {"last_modified": "2027-01-01T00:00:00Z", "content": notebook})

    def wait_until_stored(self, text, path=f"{TWO}.ipynb"):
        for _ in range(400):
            if json.dumps(text)[1:-1] in json.dumps(self.stored(path)):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"{text!r} was not saved in {path}")
