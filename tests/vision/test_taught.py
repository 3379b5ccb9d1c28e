import hashlib
from io import BytesIO

import numpy as np

from dealer_assist.vision.reader import SHIPPED_MODEL, model_digest
from dealer_assist.vision.taught import keep_layer, reader_of


def test_a_reader_is_known_by_its_files_and_the_shipped_one_stands_in_for_a_lost_one(tmp_path):
    shipped = reader_of(tmp_path / "absent", "")
    files = [SHIPPED_MODEL / name for name in ("finder.onnx", "namer.onnx", "last-layer.npy")]
    assert shipped.digest == hashlib.sha256(b"".join(f.read_bytes() for f in files)).hexdigest()

    np.save(layer := BytesIO(), np.load(files[-1]) * 2)
    model = model_digest(layer.getvalue())
    assert reader_of(tmp_path, model) is shipped

    keep_layer(tmp_path, layer.getvalue())
    assert reader_of(tmp_path, "") is shipped
    assert reader_of(tmp_path, model).digest == model != shipped.digest
    assert reader_of(tmp_path, model) is reader_of(tmp_path, model)

    (tmp_path / f"{model}.npy").write_bytes(b"damaged")
    assert reader_of(tmp_path, model) is shipped
