from matplotlib.figure import Figure

from evalkit.labs.labelled_bars import bar_axes, draw_bars


def test_each_bar_is_as_tall_as_its_label_says():
    ax = bar_axes(Figure().subplots(), ["a", "b"])
    draw_bars(ax, [0.25, 2 / 3], ["red", "blue"])
    assert [path.vertices[:, 1].max() for path in ax.collections[0].get_paths()] == [0.25, 2 / 3]
    assert [text.get_text() for text in ax.texts] == ["0.250", "0.667"]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["a", "b"]
