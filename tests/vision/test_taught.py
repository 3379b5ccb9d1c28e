import hashlib

import numpy as np

from dealer_assist.vision.reader import SHIPPED_MODEL
from dealer_assist.vision.taught import layer_file, reader_of


def test_a_casinos_reader_follows_its_folder_and_is_known_by_its_files(tmp_path):
    shipped = reader_of(tmp_path / "absent")
    files = [SHIPPED_MODEL / name for name in ("finder.onnx", "namer.onnx", "last-layer.npy")]
    assert shipped.digest == hashlib.sha256(b"".join(f.read_bytes() for f in files)).hexdigest()

    np.save(layer_file(tmp_path), np.load(files[-1]) * 2)
    assert reader_of(tmp_path).digest != shipped.digest
    assert reader_of(tmp_path) is reader_of(tmp_path)

    layer_file(tmp_path).unlink()
    assert reader_of(tmp_path) is shipped
