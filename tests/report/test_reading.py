"""Files as people save them: the clean file's result, or a message with the place and the cure."""

import io
import json
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest

from evalkit.report import make_report
from evalkit.report.reading import columns, grid

CLEAN = "y,s\n1,0.9\n0,0.6\n1,0.4\n0,0.1\n"
ROWS = [["y", "s"], [1, 0.9], [0, 0.6], [1, 0.4], [0, 0.1]]
SAME = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": re.sub(r"0\.(\d)", r'"0,\1"', CLEAN),
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "end-of-file mark": CLEAN + "\x1a",
    "old Mac": CLEAN.replace("\n", "\r"),
    "title": "Results, June\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n , \n"),
    "spaces": CLEAN.replace(",", " ,\xa0"),
    "spaces round quotes": re.sub(r"([\w.]+)", r' "\1" ', CLEAN),
    "letter case": CLEAN.upper(),
    "1.0": CLEAN.replace("1,0.9", "1.0,0.9").replace("0,0.1", "0.000e+00,0.1"),
    "TRUE": CLEAN.replace("1,0.9", "TRUE,0.9").replace("0,0.1", "False,0.1"),
    "per cent": re.sub(r"0\.(\d)", r"\g<1>0%", CLEAN),
    "pandas index": pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_csv(),
    "R's row names": '"y"\t"s"\n"a"\t1\t0.9\n"b"\t0\t0.6\n"c"\t1\t0.4\n"d"\t0\t0.1\n',
    "a separator at each end": CLEAN.replace("\n", ",\n").replace("s,", "s"),
    "a note of two lines": 'y,s,note\n1,0.9,"one, two\nthree"\n0,0.6,\n1,0.4,\n0,0.1,\n',
    "a very long note": f"y,s,note\n1,0.9,{'x' * 200_000}\n0,0.6,\n1,0.4,\n0,0.1,\n",
    "JSON Lines": pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_json(orient="records", lines=True),
    "untidy JSON": '\ufeff{"y": true, "s": 0.9}\r\n\r\n{"s": "0.6", "y": 0, "more": [1, {}]}\n'
    '{"y": 1.0, "s": 4e-1}\n{"y": false, "s": 0.1}',
    "workbook": {"notes": [["Made in June"]], "data": [["Title"], [], *([None, *r] for r in ROWS)]},
    "workbook of text": {"data": [ROWS[0], [True, "0,9"], ["0", 0.6], *ROWS[3:]]},
}


@pytest.mark.parametrize("form", SAME)
def test_each_way_of_saving_gives_the_clean_result(read, form):
    report = read(SAME[form], score="s")
    assert (report.n, report.models["s"]["roc_auc"].value) == (4, 3 / 4)
    assert report.models["s"]["brier_score"].value == pytest.approx((0.01 + 0.36) / 2)


@pytest.mark.parametrize(
    "encoding, ill, well",
    [(x, "流感", "健康") for x in ("utf-8", "utf-8-sig", "utf-16", "gbk")]
    + [("cp1252", "grippé", "santé")],
)
def test_encodings(read, encoding, ill, well):
    text = CLEAN.replace("1,", f"{ill},").replace("0,", f"{well},")
    report = read(text.encode(encoding), score="s", positive=ill)
    assert report.models["s"]["roc_auc"].value == 3 / 4


def test_accents_in_utf8_are_not_taken_for_chinese(read):
    text = "y,s\n" + "".join(f"décédé,0.{i}5\nvivant,0.0{i}\n" for i in range(100))
    assert read(text, score="s", positive="décédé").n == 200


def test_a_named_encoding(read):
    assert read("y,p\nда,да\nнет,да\n".encode("cp1251"), pred="p", positive="да", encoding="cp1251")


def test_na_and_none_are_labels(read):
    report = read("y,p\nNA,NA\nNone,NA\nEU,EU\nNone,None\n", pred="p")
    assert (report.task, report.models["p"]["accuracy"].value) == ("multiclass", 3 / 4)
    assert "'NA', 'None' counts as a class" in report.warnings[0].message


@pytest.mark.parametrize(
    "text, options, mae",
    [
        ('y,p\n"1,234","1,230.5"\n', {}, 3.5),
        ("y;p\n1.234;1.230,5\n", {}, 3.5),
        ("y;p\n1,234;1,5\n", {}, 0.266),
        ("y;p\n1 234,5;1\n", {}, 1233.5),
        ("y;p\n1,234;1\n", {"decimal": ","}, 0.234),
        ("y;p\n1,234;1\n", {"decimal": "."}, 1233),
        ("y,p\n1.234,1\n", {}, 0.234),
    ],
)
def test_thousands_and_fractions(read, text, options, mae):
    report = read(text, pred="p", task="regression", **options)
    assert report.models["p"]["mae"].value == pytest.approx(mae)


S, P = {"score": "s"}, {"pred": "p"}
REFUSED = [
    ("y,p\nflu,flu\nwell,Flu\n", P, "Row 3, column 'p' has 'Flu', but other cells have 'flu'"),
    ("Title\n\n" + CLEAN + "\n1,n/a\n", S, "Row 9, column 's' has 'n/a'.*drop_missing=True"),
    (CLEAN + "1,high\n", S | {"drop_missing": True}, "Row 6, column 's' has 'high'.*not a number"),
    (CLEAN + '1,"0,5"\n', S, "Row 6, column 's' has '0,5'.*decimal mark"),
    (CLEAN + "1,-inf\n", S, "Row 6, column 's' has '-inf'.*infinite"),
    (CLEAN + "#N/A,0.5\n", S, "Row 6, column 'y' has '#N/A': a value is missing"),
    (CLEAN + "Total,2\n", S | {"drop_missing": True}, "Row 6 has 'Total'.*Delete"),
    (CLEAN + "2,2\n", S, "Row 6, column 'y' has '2', a third label"),
    ("y,p\n1.5,1\n2,2\n3,3\n4,5\n10.5,11\n", P, "Row 6, column 'y'.*sum of the rows above"),
    ("y,p\n1.5,1\n2,2\n3,3\n4.1,5\n2.65,2.75\n1.15,1.71\n", P, "Row 6.*mean of the rows above"),
    ("y,p\n100.5,98\n201,207\n305,300\n202,202\n", P, "Row 5.*mean of the rows above"),
    ("a,b\n1,1\n0,1\n1,0\n0.667,0.667\n", {"truth": None, "value": ["a", "b"]}, "Row 5.*mean"),
    ("y,p\n12,3,5\n14,4,5\n", P, "Row 2 has 3 cells but the header has 2"),
    ('y,s,a\n1,0.5,"oh\n0,0.3,x\n1,0.2,no"\n0,0.1,x\n', S, "Row 2 .*joins 3 rows"),
    (f"y,p\n1,1\n0,{'x' * 200_000}\n", P, "Row 3, column 'p'.*too long"),
    (f"y,s\n1,1\n0,{'x' * 200_000}\n", S, "Row 3, column 's'.*too long"),
    ('{"y": 1, "s": 0.5}\n{"y": 0, "s": \n', S, "Line 2 is not one whole JSON object"),
    ('[{"y": 1, "s": 0.5}]', S, "Line 1 .*lines=True"),
    ('{"y": 1, "s": 0.5}\n\n{"y": 0, "s": null}', S, "Row 3, column 's' is empty"),
    ('{"y": 1, "s": 0.5}\n{"y": null, "s": null}', S, "Row 2, .*a value is missing"),
    ("y,p\nyes,yes\nNA,no\nno,no\n", P, "Row 3, column 'y' has 'NA': a value is missing"),
    ("y,p\nyes,yes\nno,\n", P, "Row 3.*gave no answer, that is a mistake"),
    ("y,p\n\"['a', 'b']\",['a']\n['b'],['b']\n['a'],['a']\n", P, "Row 2.*several labels"),
    (CLEAN + "1,0,5\n", S, "Row 6 has 3 cells but the header has 2"),
    ("y,s,t\n1,0.5,0.2\n0,0.3\n", S, "Row 3 has 2 cells but the header has 3"),
    ('y,s,note\n1,0.5,"oh\n0,0.3,\n', S, "Row 2 .*quotation mark"),
    ("y,s,s\n1,0.5,0.2\n", S, "row 1.*columns 2 and 3 are both named 's'. Rename"),
    ("y;p\n1,234;2,345\n", P, "Row 2, column 'y' has '1,234'.*`decimal`"),
    ("y;p\n1.234;987\n", P, "Row 2, column 'y' has '1.234'.*`decimal`"),
    (CLEAN, {"score": "t"}, "no column 't'.*which has 'y', 's'"),
    (CLEAN, {"score": ["s", "S"]}, "chosen twice"),
    (CLEAN, S | {"encoding": "klingon"}, "unknown encoding"),
    ("y,s\n", S, "no rows below"),
    ("", S, "is empty"),
    (b"PK\x03\x04 cut short", S, "cannot be opened as a workbook"),
    ({"a": ROWS, "b": ROWS}, S, "sheets 'a', 'b' all have these columns"),
    ({"a": ROWS}, S | {"sheet": "c"}, "no sheet 'c'"),
    ({"a": [[], [], *ROWS, [1, "#DIV/0!"]]}, S, "Row 8, column 's' has '#DIV/0!'"),
    ({"a": [*ROWS, ["#N/A", "#N/A"], [1, 0.5]]}, S, "Row 6, column 'y' has '#N/A'.*missing"),
    ("y,p\na,a\nb,c\nc,c\n\ufeffy,p\na,b\n", P, "Row 5 repeats the header"),
    ("id,y,p\na,1.5,1\nAvg.,2,2\nsd,1,1\nmin,1,1\nmax,4,5\n", P, "Row 3 has 'Avg.'"),
    ("y,s\n1,0.9\n0,0.2\nNA,0.3\n", S, "Row 4, column 'y' has 'NA': a value is missing"),
    ("y,p\n1,1\n2,3\n3,3\n", P, "task='multiclass' or task='regression'"),
    ("y,p\n1,0.9\n0,0.2\n", P, "name it with `score`"),
    ("y,p\nyes,1\nno,0\n", P, "none of its labels"),
    ("y,p\na,a\nb,b\nb,c\n", P, "Row 4, column 'p' has 'c', a third label"),
    ("y,p\n1,1\n2,1\n", P, "which class is positive.*'1', '2'"),
    (CLEAN, S | {"positive": "flu"}, "the labels are '0', '1'"),
    (CLEAN, S | {"k": 3}, "`k` is for a ranking"),
    ("y,s\n-1,2\n", S | {"task": "ranking"}, "Row 2.*relevance cannot be negative"),
    ("y,p\n" + "".join(f"id{i},a\n" for i in range(30)), P, "30 different values.*IDs"),
]


@pytest.mark.parametrize("content, options, message", REFUSED, ids=range(len(REFUSED)))
def test_what_is_ambiguous_is_refused(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_rows_are_dropped_on_request_and_counted(read):
    report = read(CLEAN + "1,n/a\n,0.3\n1\n", score="s", drop_missing=True)
    assert "7 read, 3 dropped, 4 scored" in report.to_text()
    assert report.models["s"]["roc_auc"].value == 3 / 4


def test_rows_of_errors_and_empty_rows_are_counted_apart(read):
    report = read({"a": [*ROWS, [], ["#N/A", "#DIV/0!"]]}, score="s", drop_missing=True)
    assert "5 read, 1 dropped, 4 scored; 1 more with nothing in them" in report.to_text()


def test_average_can_be_a_class(read):
    assert read("y,p\ngood,good\npoor,average\naverage,poor\n", pred="p").n == 3


def test_a_dataframe_with_a_summary_row_is_refused():
    frame = pd.DataFrame({"y": [1.5, 2, 3, 2.2], "p": [1, 2, 4, 2.3]})
    names = ["ann", "bo", "cy", "Total"]
    for table, place in [(frame.set_axis(names), "Total"), (frame.assign(id=names), "3")]:
        with pytest.raises(ValueError, match=f"Index {place} has 'Total'"):
            make_report(table, truth="y", pred="p")


def test_a_sheet_can_be_named(read):
    assert read({"a": ROWS, "b": ROWS[:3]}, score="s", sheet="B").n == 2


def test_a_dataframe_keeps_its_precision_and_its_index():
    frame = pd.DataFrame({"y": [True, False], "s": np.float32([0.7, 0.1])}, index=["ann", "bo"])
    assert make_report(frame, truth="y", score="s", threshold=0.7).models["s"]["recall"].value == 1
    for gap in (pd.array([1, None], dtype="Int64"), [1, np.nan], ["1", None]):
        with pytest.raises(ValueError, match="Index bo, column 'y' is empty"):
            make_report(frame.assign(y=gap), truth="y", score="s")


def test_limits(read, monkeypatch, peak_megabytes):
    def refuse():
        with pytest.raises(ValueError, match="at most 5,000"):
            read("y,p\n" + "".join(f"c{i // 2},c0\n" for i in range(10_002)), pred="p")

    assert peak_megabytes(refuse)[1] < 50
    monkeypatch.setattr(grid, "MOST_BYTES", 10)
    with pytest.raises(ValueError, match="the limit is"):
        read(CLEAN, score="s")


@pytest.mark.parametrize(
    "line, accuracy",
    [
        ("r_missing.csv --truth obs --pred pred --drop-missing", 0.8),
        ("answers.jsonl --truth gold --pred answer", 0.75),
        ("no_answer.csv --truth gold --pred answer --task multiclass", 4 / 6),
        ("tags.csv --truth tags --pred guess --task multiclass", 0.5),
        ("stray_quotes.csv --truth truth --pred guess --as-is", 1),
    ],
)
def test_files_that_are_read(command, line, accuracy):
    [results] = command(line)["models"].values()
    assert results["accuracy"]["value"] == pytest.approx(accuracy)


def test_files_from_r(command):
    whole = command("r_missing.csv --truth obs --pred pred --drop-missing")
    assert (whole["task"], whole["dropped"]) == ("binary", 1)
    whole = command("r_row_names.tsv --truth obs --pred pred")
    assert whole["models"]["pred"]["mae"]["value"] == pytest.approx(0.3)


@pytest.mark.parametrize(
    "line, message",
    [
        ("no_answer.csv --truth gold --pred answer --positive yes", "Row 4.*--task multiclass"),
        ("row_of_means.csv --truth truth --pred guess --task regression", "Row 6.*mean.*--as-is"),
        ("stray_quotes.csv --truth truth --pred guess", "Row 3 .*quotation.*--as-is"),
        ("tags.csv --truth tags --pred guess", "several labels.*--task multiclass"),
        ("per_class.csv --truth label --pred p0 p1 p2", "--proba"),
        ("per_class.csv --truth label --score p0 p1 p2", "--proba"),
    ],
)
def test_files_that_stop(command, line, message):
    assert re.search(message, command(line))


def test_no_advice_flatters_a_model_that_gave_no_answer(command):
    message = command("no_answer.csv --truth gold --pred answer --positive yes")
    assert not re.search("delete|drop|leave", message, re.IGNORECASE)


def test_there_is_a_way_past_a_row_that_only_looks_like_a_summary(command, read):
    assert (
        command("row_of_means.csv --truth truth --pred guess --task regression --as-is")["n"] == 5
    )
    assert read("id,y,p\na,1.5,1\nTotal,2,2\n", pred="p", as_is=True).n == 2


def test_ordinary_rows_are_not_taken_for_means():
    """In kelvins, every row agrees with the mean to three digits."""
    rng = np.random.default_rng(0)
    for y, p in [*rng.normal(293, 0.2, (30, 2, 8)).round(3), [[2.5] * 6, [3.0] * 6]]:
        assert make_report(pd.DataFrame({"y": y, "p": p}), truth="y", pred="p").n == len(y)


def test_nested_json_has_dotted_names(read):
    lines = [{"y": i % 2, "out": {"p": [0.75 - i / 8, 0.25 + i / 8]}} for i in range(4)]
    report = read("\n".join(map(json.dumps, lines)), score="out.p.1")
    assert report.models["out.p.1"]["roc_auc"].value == 3 / 4


def workbook(change):
    book, file = openpyxl.Workbook(), io.BytesIO()
    notes, data = book.active, book.create_sheet("data")
    notes.title = "notes"
    for row in ROWS:
        data.append(row)
    book.active = data
    change(notes)
    book.save(file)
    return file.getvalue()


def far_apart(sheet):
    sheet["A1"], sheet["XFD1048576"] = "start", "end"


def hidden_copy(sheet):
    sheet.sheet_state = "hidden"
    for row in ROWS[:3]:
        sheet.append(row)


def wordy(sheet):
    for at in range(3_000):
        sheet.append([at] * 5)


@pytest.mark.parametrize("change", [far_apart, hidden_copy, wordy])
def test_a_sheet_of_notes_does_not_block_the_workbook(read, monkeypatch, change):
    monkeypatch.setattr(grid, "MOST_BYTES", 200_000)
    assert read(workbook(change), score="s").n == 4
    if change is not hidden_copy:
        with pytest.raises(ValueError, match="Sheet 'notes' cannot be read.*(limit|large|cells)"):
            read(workbook(change), score="s", sheet="notes")


@pytest.mark.parametrize("form", ["clean", "workbook"])
def test_rows_are_packed_in_batches(read, monkeypatch, form):
    monkeypatch.setattr(columns, "BATCH", 3)
    assert read(SAME[form], score="s").models["s"]["roc_auc"].value == 3 / 4
