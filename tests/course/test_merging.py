"""What `evalkit update` does with each thing that a student and the course can do to a cell."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalkit.cli import main
from evalkit.course.merging import CODE_NOTE, NOTE
from tests.course import toy
from tests.course.toy import code, markdown, result

MINE = "answer = 0.5\nq1.check(answer)"


@pytest.fixture
def both(tmp_path, monkeypatch):
    return toy.start(tmp_path, monkeypatch)


@pytest.fixture
def course(both):
    return both[0]


@pytest.fixture
def copy(both):
    return both[1]


@pytest.fixture
def update(say, copy):
    """Update, and check that doing so again changes nothing."""

    def run():
        said, once = say("update"), toy.files(copy.path.parent)
        assert "nothing to update" in say("update") and toy.files(copy.path.parent) == once
        assert "update" not in say("start", "--copy-only")
        return said

    return run


def test_an_untouched_copy_becomes_the_new_lesson(course, copy, update):
    with course as cells:
        cells["prose"] = ["Add them up."]
        cells["total"].update(outputs=[result("3.0")], metadata={"tags": ["lab"]})
        cells.add(code("mean", ["3 / 2"], "1.5"), after="total")
        cells.add(cells.pop("data"), after="prose")
        cells.pop("summary")
    assert "01_toy.ipynb (cells: 1 changed, 1 added, 1 removed)" in update()
    assert copy.path.read_bytes() == course.path.read_bytes()


def test_answers_variants_and_own_cells_stay_in_place(course, copy, update):
    with copy as cells:
        cells["question"].update(source="q1 = exercises.share(7)\nq1", outputs=[result("3 / 4?")])
        cells["answer"].update(source=MINE, outputs=[result("✓ Right.")])
        cells.add(code("scratch", "3 / 4", "0.75"), after="question")
        cells.all.insert(0, markdown("top", "我的笔记"))
    before = copy.cells
    with course as cells:
        cells["title"] = "# 01 · A toy"
        cells["question"] = "q1 = exercises.share(variant=0)\nq1  # the question"
        cells.add(markdown("more", "More."), after="total")
    assert "both" not in update()
    now = copy.cells
    assert now.ids == "top title data prose total more heading question scratch answer summary"
    assert all(now[name] == before[name] for name in ("top", "scratch", "answer"))
    assert now.sources[7] == "q1 = exercises.share(7)\nq1  # the question"
    assert now["question"]["outputs"] == [result("3 / 4?")]


def test_where_both_changed_code_both_stay_and_the_lesson_runs_on_the_courses(course, copy, update):
    with copy as cells:
        cells["data"].update(source="scores = [5, 5]", outputs=[result("mine")])
        cells.add(code("own", "max(scores)"), after="data")
    with course as cells:
        cells["data"] = "scores, weights = [1, 2], [1, 1]"
    assert 'Under "01 · Toy": You and the course both changed a cell' in update()
    kept = ["scores = [5, 5]", CODE_NOTE, "scores, weights = [1, 2], [1, 1]", "max(scores)"]
    assert copy.cells.sources[1:5] == kept
    assert copy.cells.all[1]["outputs"] == [result("mine")]


def test_later_updates_do_not_repeat_a_conflict(course, copy, update):
    with copy as cells:
        cells["answer"] = MINE
    for wording in ("a number", "a share"):
        with course as cells:
            cells["answer"] = f"answer = ...  # {wording}\nq1.check(answer)"
        assert ("both changed" in update()) == (wording == "a number")
        assert copy.cells.sources[6:9] == [course.cells.sources[6], NOTE, MINE]
    with copy as cells:  # The student tidies up, and keeps their own version.
        del cells.all[6:8]
    with course as cells:
        cells["prose"] = "Sum them."
    update()
    assert copy.cells.sources[2] == "Sum them." and copy.cells.sources[6:] == [MINE, "## Summary"]


def test_an_edit_after_the_courses_change_is_no_conflict(course, copy, update, say):
    """Nothing but the copy's stamp can tell this from an edit of the first edition."""
    with course as cells:
        cells["prose"] = "Sum them."
    copy.path.unlink()
    say("start", "--copy-only")
    with copy as cells:
        cells["prose"] = "Sum them. (Why?)"
    assert "update" not in say("start", "--copy-only")
    with course as cells:
        cells["summary"] = "## In short"
    assert "both" not in update() and len(copy.cells.all) == 8


def test_a_conflict_in_the_only_cell_that_changed_is_noticed(course, copy, update):
    with course as cells:
        cells["summary"] = "## In short"
    update()
    with copy as cells:
        cells["prose"] = "Add them. (Why?)"
    with course as cells:
        cells["prose"] = "Sum them."
    update()
    assert copy.cells.sources[2:5] == ["Sum them.", NOTE, "Add them. (Why?)"]


def test_a_new_cell_with_an_old_cells_text_arrives(course, copy, update):
    with course as cells:
        cells.add(code("again", "sum(scores)", "3"), after="answer")
    update()
    assert copy.cells.ids == course.cells.ids


def test_another_variant_never_gets_the_courses_output(course, copy, update):
    with copy as cells:
        cells["question"] = "q1 = exercises.share(variant=int('7'))\nq1"
    with course as cells:
        cells["question"]["outputs"] = [result("What is one half?")]
        cells["prose"] = "Sum them."
    update()
    assert copy.cells["question"]["outputs"] == [result("What is 1 / 2?")]


def test_a_copy_that_missed_an_edition_catches_up(course, copy, update):
    for wording in ("Sum them.", "Total them."):
        with course as cells:
            cells["prose"] = wording
    assert "both" not in update() and copy.cells.sources == course.cells.sources


def test_a_deleted_cell_returns_only_if_the_course_changed_it(course, copy, update):
    with copy as cells:
        cells.pop("prose"), cells.pop("summary")
    with course as cells:
        cells["summary"] = "## In short"
        cells.add(markdown("more", "More."), after="prose")
    assert "a cell that you had deleted" in update()
    assert copy.cells.ids == "title data more total heading question answer summary"


def test_a_removed_exercise_stays_with_its_answer(course, copy, update):
    with copy as cells:
        cells["answer"] = MINE
    with course as cells:
        cells.pop("question"), cells.pop("answer")
        cells.add(code("other", "q1 = exercises.other(variant=0)\nq1"), after="summary")
    assert "The course removed a cell" in update()
    with course as cells:
        cells["prose"] = "Sum them."
    update()
    assert copy.cells.ids == "title data prose total heading question answer summary other"
    assert copy.cells.sources[6] == MINE


def test_a_removed_cell_stays_if_the_students_code_needs_it(course, copy, update):
    with copy as cells:
        cells.add(code("own", "total / 2"), after="total")
    with course as cells:
        cells["total"] = "total = sum(scores)"
        cells.add(code("unused", "best = max(scores)"), after="data")
    update()
    with course as cells:
        cells.pop("data"), cells.pop("unused"), cells.pop("total")
    update()
    assert copy.cells.ids == "title data prose total own heading question answer summary"


def test_moves_by_both_are_kept(course, copy, update):
    with copy as cells:
        cells.add(cells.pop("summary"), after="title")
        cells.add(code("own", "len(scores)"), after="data")
    with course as cells:
        cells.add(cells.pop("prose"), after="answer")
        cells["summary"] = "## In short"
    update()
    assert copy.cells.ids == "title summary data own total heading question answer prose"
    assert copy.cells.sources[1] == "## In short"


def test_where_both_moved_a_cell_it_stays_where_the_student_put_it(course, copy, update):
    with copy as cells:
        cells.add(cells.pop("summary"), after="title")
    with course as cells:
        cells.add(cells.pop("summary"), after="total")
        cells["prose"] = "Sum them."
    update()
    assert copy.cells.ids == "title summary data prose total heading question answer"


@pytest.mark.parametrize("cell_id", ["pasted", "total"])
def test_a_copied_cell_is_the_students_own(cell_id, course, copy, update):
    with copy as cells:
        cells.add(cells["total"] | {"id": cell_id, "source": "sum(scores) * 2"}, after="total")
    with course as cells:
        cells["total"] = "float(sum(scores))"
    assert "both" not in update()
    assert copy.cells.sources[3:5] == ["float(sum(scores))", "sum(scores) * 2"]


def test_a_split_cell_keeps_both_halves(course, copy, update):
    with copy as cells:
        cells["answer"] = "answer = 0.5"
        cells.add(code("half", "q1.check(answer)"), after="answer")
    with course as cells:
        cells["answer"] = "answer = ...  # a share\nq1.check(answer)"
    update()
    assert copy.cells.sources[7:10] == [NOTE, "answer = 0.5", "q1.check(answer)"]


def test_a_copy_saved_with_no_ids_and_other_line_ends_is_known_by_its_text(course, copy, update):
    with copy as cells:
        cells["answer"] = MINE
        cells["question"] = "q1 = exercises.share(variant=2) \r\nq1\r\n"
        for cell in cells.all:
            del cell["id"]
        copy.json["nbformat_minor"] = 0
    with course as cells:
        cells["prose"] = "Sum them."
        cells["answer"] = "answer = ...  # a share\nq1.check(answer)"
        cells.add(markdown("tip", "A tip."), after="question")
    update()
    assert copy.cells.sources[2] == "Sum them." and "variant=2" in copy.cells.sources[5]
    assert copy.cells.sources[6:] == ["A tip.", course.cells.sources[7], MINE, "## Summary"]


def test_outputs_are_renewed_unless_they_are_the_students(course, copy, update):
    with copy as cells:
        cells["data"] = "scores = [5, 5]"
        cells["total"]["outputs"] = [result("10")]
    with course as cells:
        cells["total"]["outputs"] = [result("3.0")]
        cells["question"]["outputs"] = [result("What is one half?")]
    assert "outputs or layout" in update()
    assert copy.cells["total"]["outputs"] == [result("10")]
    assert copy.cells["question"]["outputs"] == [result("What is one half?")]
    with course as cells:
        cells["total"].update(source="max(scores)", outputs=[result("2")])
    update()
    assert copy.cells["total"]["outputs"] == [result("2")]  # 10 is not what this code gives.


def test_a_lecturers_slide_types_stay(course, copy, update):
    mine = {"slideshow": {"slide_type": "skip"}, "jupyter": {"source_hidden": True}}
    with copy as cells:
        cells["prose"]["metadata"] = mine
    with course as cells:
        cells["prose"].update(source="Sum them.", metadata={"slideshow": {"slide_type": "slide"}})
    update()
    assert copy.cells.sources[2] == "Sum them." and copy.cells["prose"]["metadata"] == mine


EDITS = st.lists(
    st.tuples(
        st.sampled_from(["type", "add", "delete", "move", "copy"]), *[st.integers(0, 30)] * 2
    ),
    max_size=4,
)


def edit(cells, edits, who):
    for n, (action, i, j) in enumerate(edits):
        i, j, words = i % len(cells), j % len(cells), f"{who}_{n}"
        if action == "type":
            cells[i] = cells[i] | {"source": "".join(cells[i]["source"]) + f"\n{words} = 1"}
        elif action == "add":
            cells.insert(i, code(words, f"{words} = 1"))
        elif action == "copy":
            cells.insert(j, cells[i] | {"id": words, "source": f"{words} = 1"})
        elif action == "move":
            cells.insert(j, cells.pop(i))
        elif len(cells) > 5:
            del cells[i]


@settings(max_examples=60)
@given(st.lists(st.tuples(EDITS, EDITS), min_size=3, max_size=3))
def test_whatever_both_do_no_work_is_lost_and_all_new_text_arrives(tmp_path_factory, rounds):
    with pytest.MonkeyPatch.context() as patch:
        course, copy = toy.start(tmp_path_factory.mktemp("home"), patch)
        for n, (students, authors) in enumerate(rounds):
            with copy as cells:
                edit(cells.all, students, f"student{n}")
            with course as cells:
                edit(cells.all, authors, f"author{n}")
            work = [source for source in copy.cells.sources if "student" in source]
            assert main(["update"]) == 0
            now = copy.cells.sources
            assert sorted(source for source in now if "student" in source) == sorted(work)
            assert all(source in now for source in course.cells.sources if f"author{n}" in source)
            if not any(students for students, _ in rounds[: n + 1]):
                assert now == course.cells.sources
            once = toy.files(copy.path.parent)
            assert main(["update"]) == 0 and toy.files(copy.path.parent) == once
