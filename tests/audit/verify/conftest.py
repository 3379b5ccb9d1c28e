"""An evening's export with its casino gone, and a copy of it to spoil."""

import copy
import shutil

import pytest

from tests.support.evidence import Bundle, play_an_evening
from tests.support.floor import Floor


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    floor = Floor(folder / "casino")
    play_an_evening(floor)
    bundle = Bundle(floor.casino, folder / "bundle")
    floor.casino.close()
    shutil.rmtree(folder / "casino")
    return bundle


@pytest.fixture
def bundle(exported, tmp_path):
    bundle = copy.copy(exported)
    bundle.lines = list(exported.lines)
    bundle.folder = shutil.copytree(exported.folder, tmp_path / "bundle")
    return bundle
