"""The teaching page's script: pictures from the camera, and from files."""

from playwright.sync_api import expect

from tests.support.floor import PASSWORD
from tests.support.strange_deck import as_png, strange_picture


def test_pictures_come_from_the_camera_and_from_files(new_screen, fake_camera):
    fake_camera.show(strange_picture("8s 2d"))
    screen = new_screen()
    page = screen.page
    page.goto("/teaching")
    page.fill("[name=username]", "boss")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")

    page.get_by_role("button", name="Use the camera").click()
    page.get_by_role("button", name="Take a picture").click()
    expect(page.locator("[name=spot_0]")).to_have_value("8s")
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("50 cards still to show")).to_be_visible()
    expect(page.get_by_role("button", name="Take a picture")).to_be_enabled()

    screen.allow_failed_requests(422)
    files = {"notes.jpg": b"notes", "five.png": as_png(strange_picture("5c"))}
    page.set_input_files(
        "#files", [{"name": name, "mimeType": "", "buffer": file} for name, file in files.items()]
    )
    expect(page.get_by_text("notes.jpg: The file is not a JPEG")).to_be_visible()
    page.get_by_role("link", name="Confirm what was added (1 of 2)").click()
    expect(page.locator("[name=spot_0]")).to_have_value("5c")
