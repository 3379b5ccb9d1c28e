"""The office pages in a real browser, driven as a person would."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.floor import PASSWORD
from tests.support.requests import PIN
from tests.support.terminal import sign_in


class Office:
    def __init__(self, screen, username, slip=None):
        """With the one-time password of a `slip`, they choose their password and PIN."""
        self.screen, self.page = screen, screen.page
        if not slip:
            sign_in(self.page, username)
            return
        self.page.goto("/welcome")
        typed = {"username": username, "one_time_password": slip, "pin": PIN, "pin_again": PIN}
        for name, text in (typed | {"password": PASSWORD, "password_again": PASSWORD}).items():
            self.page.locator(f"[name={name}]").fill(text)
        self.submit("Save and sign in")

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
            secret = "Password" if button == "Sign in" else "PIN or password"
            self.fill({"Username": signed_by, secret: PASSWORD})
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button, exact=True).click()

    def answer(self, shown, button):
        """Signs, with their PIN, the request that shows these words."""
        request = self.page.locator("#requests form", has_text=shown)
        request.get_by_label("Your PIN").fill(PIN)
        request.get_by_role("button", name=button).click()
        expect(request).to_have_count(0)

    def says(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def download(self, link):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=link, exact=True).click()
        return Path(download.value.path()).read_bytes()

    def figure(self, label):
        return self.page.locator(f'.figures dt:text-is("{label}") + dd').inner_text()
