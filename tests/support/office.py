"""The office pages in a real browser, driven as a person would."""

from pathlib import Path

from tests.support.floor import PASSWORD
from tests.support.terminal import sign_in


class Office:
    def __init__(self, screen, username):
        self.page = screen.page
        sign_in(self.page, username)

    def follow(self, *links):
        for name in links:
            with self.page.expect_navigation():
                self.page.get_by_role("link", name=name, exact=True).first.click()

    def at_table(self, table, action):
        self.follow("Floor")
        with self.page.expect_navigation():
            self.page.get_by_role("region", name=table).get_by_role("link", name=action).click()

    def fill(self, fields):
        for label, text in fields.items():
            self.page.get_by_label(label, exact=True).fill(str(text))

    def submit(self, button, signed_by=None):
        if signed_by:
            self.fill({"Username": signed_by, "PIN or password": PASSWORD})
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button, exact=True).click()

    def download(self, link):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=link, exact=True).click()
        return Path(download.value.path()).read_bytes()

    def figure(self, label):
        return self.page.locator(f'.figures dt:text-is("{label}") + dd').inner_text()
