import numpy as np
import pytest
from reportlab.graphics import renderPDF

from dealer_assist.reporting.charts import plot_drawing, running_plot
from tests.support.pdf import pdf_text


@pytest.mark.parametrize("values", [[], [0], [-250], [0, 0, 0], [10**14, -(10**14)]])
def test_a_chart_of_next_to_nothing_or_of_huge_sums_is_drawn_inside_its_frame(values):
    plot = running_plot(300, 100, values, str, "Rounds", expected=values, margin=values)
    assert len(plot.result) == len(values) + 1
    assert all(0 <= x <= 300 and 0 <= y <= 100 for x, y in plot.result)
    chart = plot_drawing(running_plot(300, 100, values, str, "Rounds <b>", expected=values))
    assert "Rounds <b>" in pdf_text(renderPDF.drawToString(chart))


def test_a_million_points_are_thinned_without_losing_a_peak():
    values = np.zeros(1_000_000)
    values[123_456], values[654_321] = 400, -400
    plot = running_plot(300, 100, values, str, "Rounds")
    heights = [y for _, y in plot.result]
    assert len(heights) <= 302
    assert (min(heights), max(heights)) == (plot.levels[0], plot.levels[-1])
