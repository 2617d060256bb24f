from datetime import UTC, datetime, timedelta

from squads.common.charts import MAX_POINTS, WIDTH, Reading, line_chart

START = datetime(2026, 1, 1, tzinfo=UTC)


def test_a_long_series_is_thinned_but_keeps_both_ends():
    readings = [Reading(START + timedelta(days=day), day) for day in range(1000)]
    chart = line_chart("Form", readings, "{:.0f}".format, step=10)
    assert chart.description == "Form: from 0 to 999"
    assert len(chart.curve.split()) <= MAX_POINTS + 1
    assert chart.end[0] == WIDTH


def test_one_reading_sits_between_two_grid_lines():
    chart = line_chart("Rank", [Reading(START, 1250)], "{:.0f}".format, step=100)
    assert [label for _, label in chart.rules] == ["1200", "1300"]
    assert chart.end[1] == sum(y for y, _ in chart.rules) / 2


def test_no_readings_give_no_chart():
    assert line_chart("Rank", [], str, step=100) is None
