"""Work that is typed into real JupyterLab is counted, kept by an update, and opened again."""

import json

from playwright.sync_api import expect

from evalkit.cli import main
from evalkit.course import catalogue
from tests.browser.jupyterlab import Lesson, course_server
from tests.course import toy

NAME = "00_start_here.ipynb"
OWN_CONFIG = """\
def sign(model, **kwargs):
    if model["type"] == "notebook":
        model["content"]["metadata"]["signed"] = "Ada"

c.FileContentsManager.pre_save_hook = sign
c.ServerApp.tornado_settings = {"headers": {"X-Own": "Ada"}}
"""
SEND_20_MB = """async () => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const sent = kernel.requestExecute({code: "1"}, true, {padding: "x".repeat(2e7)});
    const timeout = new Promise(resolve => setTimeout(resolve, 60_000));
    return (await Promise.race([sent.done, timeout]))?.content.status;
}"""


def type_and_run(lesson, cell_id, source):
    """Replace a cell's text from the keyboard, and run it."""
    ids = "[...jupyterapp.shell.currentWidget.model.cells].map(cell => cell.id)"
    lesson.go_to_cell(lesson.page.evaluate(ids).index(cell_id))
    lesson.page.locator(".jp-Cell.jp-mod-active .cm-content").click()
    lesson.page.keyboard.press("ControlOrMeta+A")
    lesson.page.keyboard.insert_text(source)
    lesson.command("notebook:run-cell")


def test_answer_and_update_while_the_lesson_is_open(browser, tmp_path, monkeypatch, capsys):
    installed = {NAME: json.loads(catalogue.lessons()[0].read_bytes())}
    copy = toy.Notebook(tmp_path / "evalkit-lessons" / NAME)
    with course_server(tmp_path) as server:
        lesson = Lesson(browser, server)
        page = lesson.page
        lesson.run_all()
        type_and_run(lesson, "ee711fb2", "q1 = exercises.share_right(variant=3)\nq1")
        type_and_run(lesson, "07d8207a", "answer = q1.problem.right_answer()\nq1.check(answer)")
        lesson.command("docmanager:save")

        toy.install(tmp_path, monkeypatch, installed)
        with toy.Installed(tmp_path / "installed" / NAME) as cells:
            cells["7af37e5b"] = "### Exercise 1 · A share"
            cells["07d8207a"] = "answer = ...  # a share\nq1.check(answer)"
        assert main(["update"]) == 0

        # The browser still has the old lesson, and the student goes on working in it.
        type_and_run(lesson, "ab706999", "answer = B\nq2.check(answer)")
        page.keyboard.press("ControlOrMeta+S")
        with page.expect_response(lambda x: x.request.method == "PUT" and NAME in x.url):
            page.get_by_role("button", name="Overwrite").click()
        assert main(["update"]) == 0
        page.evaluate("jupyterapp.shell.currentWidget.context.revert()")
        lesson.run_all()
        expect(page.get_by_role("heading", name="Exercise 1 · A share")).to_have_count(1)
        expect(page.locator("blockquote", has_text="Your version is below.")).to_have_count(1)
        lesson.command("docmanager:save")
        lesson.close()

    sources = "\n".join(copy.cells.sources)
    assert all(x in sources for x in ("variant=3", "right_answer()", "answer = B", "# a share"))
    assert main(["update"]) == 0 and main(["progress"]) == 0
    said = capsys.readouterr().out
    assert "nothing to update" in said and "     1       1          -  00 · Start here" in said


def test_start_reopens_the_last_lesson_with_the_users_own_settings(browser, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "jupyter_server_config.py").write_text(OWN_CONFIG)
    name = catalogue.lessons()[1].name
    with course_server(tmp_path) as server:
        lesson = Lesson(browser, server, name)
        lesson.run_all()
        lesson.command("docmanager:save")
        lesson.close()
    saved = (tmp_path / "evalkit-lessons" / name).read_text(encoding="utf-8")
    assert '"signed": "Ada"' in saved and "widget-view" not in saved

    with course_server(tmp_path, "--projector") as server:
        lesson = Lesson(browser, server)
        assert lesson.page.evaluate("jupyterapp.shell.currentWidget.context.path") == name
        styles = lesson.page.request.get(f"{server[0]}custom/custom.css")
        assert styles.headers["x-own"] == "Ada" and "font-size" in styles.text()
        assert lesson.page.evaluate(SEND_20_MB) == "ok"  # Tornado's own limit is 10 MB.
        lesson.close()
