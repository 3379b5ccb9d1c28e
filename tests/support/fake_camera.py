"""Chromium's fake camera, which plays a file over and over."""

from io import BytesIO

_FILE_BYTES = 1_500_000
_LONGEST_COMMENT = 60_000


class FakeCamera:
    def __init__(self, folder):
        self._file = folder / "camera.mjpeg"
        self._file.touch()
        self.switches = [
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            f"--use-file-for-fake-video-capture={self._file}",
        ]

    def show(self, picture):
        """Call it before a page opens the camera. Later calls must keep the picture's size.

        Chromium decodes it 30 times a second while the camera is open, so keep it small.
        """
        jpeg = BytesIO()
        picture.save(jpeg, "JPEG", quality=90)
        start, rest = jpeg.getvalue()[:2], jpeg.getvalue()[2:]
        # Chromium maps the file into memory, so it is written in place and keeps its length.
        with self._file.open("r+b") as file:
            file.write(start + _comments(_FILE_BYTES - jpeg.tell()) + rest)


def _comments(length):
    """JPEG segments that fill `length` bytes and say nothing."""
    count = length // _LONGEST_COMMENT + 1
    sizes = [(length + each) // count for each in range(count)]
    return b"".join(b"\xff\xfe" + (size - 2).to_bytes(2) + bytes(size - 4) for size in sizes)
