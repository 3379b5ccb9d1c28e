"""The lists of a released casino give the figures that they gave then, under every filter."""

import pytest

from tests.released.figures import assert_figures_as_released, released_csv_files
from tests.released.fixtures import EDGES


@pytest.mark.parametrize("url", released_csv_files(EDGES))
def test_a_list_has_its_released_figures(url, site):
    assert_figures_as_released(site, url)
