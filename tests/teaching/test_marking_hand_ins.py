"""Hand-ins as platforms deliver them, and whose they are."""

import io
import json
import zipfile

import pytest
from teacher import IMPORT, OWN, RIGHT, TEACHER, mark, notebook

from nimlib import cli
from nimlib.teaching.marking import archives, hand_ins
from nimlib.teaching.marking.students import owners


def notebook_of(*sources):
    return {"cells": [{"cell_type": "code", "source": text} for text in sources], "metadata": {}}


SOLVED = json.dumps(notebook_of(IMPORT, RIGHT)).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def backup(*files, version=1):
    entries = [{"path": path, "format": form, "content": content} for path, form, content in files]
    return json.dumps({"format": "nim-course work", "version": version, "files": entries}).encode()


def find(tmp_path, files):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "class.zip").write_bytes(zipped(files))
    return hand_ins.find(tmp_path / "class.zip", scratch, lambda _: False)


def names(files):
    return [hand_ins.shown(file.name) for file in files]


def test_a_platforms_zip_is_marked_as_it_comes(tmp_path):
    work = backup(
        ("02.ipynb", "json", notebook_of(IMPORT, "import mine", RIGHT.replace("22", "mine.X"))),
        ("02-old.ipynb", "json", notebook_of("1")),
        ("mine.py", "text", "X = 22"),
    )
    files = {
        "class/week3.py": TEACHER,
        "class/ada.ipynb.json": json.dumps(notebook_of(IMPORT, OWN, RIGHT)),
        "class/bo.ipynb.txt": SOLVED,
        "class/cem.zip": zipped({"a.ipynb": SOLVED, "__MACOSX/._a.ipynb": "", "b.ipynb": "{"}),
        "class/dee_1_2_my work-1.json": work,
        "class/eve.zip": zipped({"essay.pdf": ""}),
        "class/fay.zip": zipped({"a.ipynb": SOLVED})[:60],
    }
    (tmp_path / "in.zip").write_bytes(zipped(files))
    table, said = mark(tmp_path / "in.zip")
    assert {name.removeprefix("class/"): row["Correct answers"] for name, row in table.items()} == {
        "ada.ipynb.json": "2",
        "bo.ipynb.txt": "1",
        "cem.zip/a.ipynb": "1",
        "cem.zip/b.ipynb": "0",
        "dee_1_2_my work-1.json/02.ipynb": "1",
        "eve.zip/": "0",
        "fay.zip": "0",
    }
    assert table["class/eve.zip/"]["Remarks"] == "It has no notebook, only essay.pdf."
    assert "damaged" in table["class/fay.zip"]["Remarks"]
    assert "newer copy: class/dee_1_2_my work-1.json/02-old.ipynb\n" in said


def test_the_teachers_file_can_be_beside_the_zip(tmp_path):
    (tmp_path / "week3.py").write_text(TEACHER, encoding="utf-8")
    (tmp_path / "in.zip").write_bytes(zipped({"Ada/a.ipynb": json.dumps(notebook_of(IMPORT, OWN))}))
    assert mark(tmp_path)[0]["in.zip/Ada/a.ipynb"]["çift-二倍"] == "correct"


def locked():
    data = bytearray(zipped({"a.ipynb": SOLVED}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth else zipped({"a.ipynb": SOLVED})


BAD_ARCHIVES = {
    "password": locked,
    "damaged": lambda: zipped({"a.ipynb": SOLVED}, zipfile.ZIP_STORED).replace(b"cells", b"sells"),
    "not a zip": lambda: b"<html>",
    "outside": lambda: zipped({"../../a.ipynb": SOLVED, "/a.ipynb": SOLVED, "C:\\a.ipynb": SOLVED}),
    "too large": lambda: zipped({"a.ipynb": bytes(3_000_000)}),
    "too many files": lambda: zipped({f"{'a' * 99}{n}": "" for n in range(999)} | {"z": ""}),
    "unusual": lambda: zipped({"a.ipynb": SOLVED}, zipfile.ZIP_BZIP2),
    "other archives": lambda: nested(9),
}


@pytest.mark.parametrize("reason", BAD_ARCHIVES)
def test_a_bad_archive_is_explained_and_costs_nobody_else(tmp_path, monkeypatch, reason):
    monkeypatch.setattr(archives, "LARGEST_MEGABYTES", 2)
    files = {"ada.ipynb": SOLVED, "bad.zip": BAD_ARCHIVES[reason](), "cem.ipynb": SOLVED}
    found = find(tmp_path, files)
    assert names(found.notebooks) == ["ada.ipynb", "cem.ipynb"]
    assert found.refused and not found.without_a_notebook()
    assert all(name[0] == "bad.zip" and reason in remark for name, remark in found.refused)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "scratch"]


def test_a_bomb_of_many_parts_fills_only_the_spare_room(tmp_path, monkeypatch):
    room = archives.Room
    monkeypatch.setattr(archives, "Room", lambda: room(spare=3e6))
    part = zipped({f"{n}.dat": bytes(10**6) for n in range(5)})
    bomb = zipped({f"{n}.zip": part for n in range(20)})
    found = find(tmp_path, {"bomb.zip": bomb, "cem.ipynb": SOLVED})
    assert sum(path.stat().st_size for path in (tmp_path / "scratch").iterdir()) < 4e6
    assert names(found.notebooks) == ["cem.ipynb"] and found.refused


def test_names_that_are_not_marked_as_utf8(tmp_path):
    data = zipped({"XXXXXX.ipynb": SOLVED, "JosX.ipynb": SOLVED})
    data = data.replace(b"XXXXXX", "李雷".encode()).replace(b"JosX", "José".encode("cp437"))
    assert names(find(tmp_path, {"a.zip": data}).notebooks) == [
        "a.zip/José.ipynb",
        "a.zip/李雷.ipynb",
    ]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (backup(("a.ipynb", "json", {}))[:-9], "damaged backup"),
        (backup(version=2), "later version"),
        (backup(("a.png", "base64", "é")), "damaged"),
        (backup(("../a.ipynb", "json", {})), "outside"),
    ],
)
def test_a_bad_backup(tmp_path, data, reason):
    [(_, remark)] = find(tmp_path, {"nim-course-work-2027-01-02.json": data}).refused
    assert reason in remark


def test_old_copies_give_way_only_to_the_same_students_newer_ones(tmp_path):
    old = ["Ada/03-old-2.ipynb", "Ada/03-old.ipynb", "Ada/earlier-editions/03.ipynb"]
    marked = ["Ada/03.ipynb", "Bo/03-old.ipynb", "Cem/earlier-editions/03.ipynb"]
    found = find(tmp_path, dict.fromkeys(old + marked, SOLVED))
    assert (names(found.superseded), names(found.notebooks)) == (old, marked)


def test_a_zip_that_cannot_be_opened_is_an_error(tmp_path, capsys):
    (tmp_path / "a.zip").write_text("<html>")
    assert cli.main(["mark", str(tmp_path / "a.zip"), "--out", str(tmp_path / "m.csv")]) == 1
    assert "damaged" in capsys.readouterr().err


CLASS = ["Ada Demir", "Işık İnce", "José Núñez", "李雷", "Ann Lee", "Lee, Mary Ann", "Li Wei"]
CLASS += ["Wei Li", "Søren O'Neil", "s2027001", "Jan Müller", "Eva Bär", "Eva Baer"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("Ada Demir_101_assignsubmission_file/03.ipynb", "Ada Demir"),
        ("in.zip/Demir Ada_101_assignsubmission_file_Ann Lee.ipynb", "Ada Demir"),
        ("雷 李_102_assignsubmission_file_/03.ipynb", "李雷"),
        ("demirada_LATE_101_9001_03-the-winning-move-1.ipynb", "Ada Demir"),
        ("oneilsoren_103_9002_work.zip/03.ipynb", "Søren O'Neil"),
        ("leemaryann_104_9003_03.ipynb", "Lee, Mary Ann"),
        ("Week 3_s2027001_attempt_2027-01-02-10-00-00_03.ipynb", "s2027001"),
        ("ISIK INCE - 03-the-winning-move.ipynb", "Işık İnce"),
        ("03-the-winning-move - IŞIK İNCE(1).ipynb.json", "Işık İnce"),
        ("03-the-winning-move_Jose\u0301_Nun\u0303ez.ipynb", "José Núñez"),
        ("ann_lee_hw3.ipynb", "Ann Lee"),
        ("Mary Ann Lee/03.ipynb", "Lee, Mary Ann"),
        ("李雷03.ipynb", "李雷"),
        ("muellerjan_107_9005_03.ipynb", "Jan Müller"),
        ("Eva Baer.ipynb", None),
        ("李雷雷.ipynb", None),
        ("Ada.ipynb", None),
        ("Ada Demir Kaya/03.ipynb", None),
        ("Jo Ann Lee - 03.ipynb", None),
        ("Cem Kaya_105_assignsubmission_file/Ada Demir.ipynb", None),
        ("Ann Lee/Ada Demir.ipynb", None),
        ("liwei_106_9004_03.ipynb", None),
    ],
)
def test_whose_it_is(path, expected):
    [(fitting, is_certain)] = owners([tuple(path.split("/"))], CLASS, []).values()
    assert (CLASS[fitting[0]] if is_certain else None) == expected


def test_a_namesake_who_is_not_in_the_list_gets_nobody_a_mark():
    paths = [(f"Ada Demir_{number}_assignsubmission_file", "03.ipynb") for number in (1, 2)]
    assert list(owners(paths, CLASS, []).values()) == [([0], False)] * 2


def test_the_table_shows_who_handed_in_nothing(tmp_path):
    folder, attempt = tmp_path / "class", "Week 3_ad7_attempt_2027-01-02-10-00-00"
    for name in (f"{attempt}_03.ipynb", "Li Wei.ipynb", "Stranger.ipynb"):
        notebook(folder / name, IMPORT, RIGHT)
    (folder / f"{attempt}.txt").write_text("Name: Ada Demir (ad7)\nAssignment: Week 3\n")
    (folder / "Ann Lee - essay.pdf").touch()
    (names := tmp_path / "names.txt").write_text("=Bo Ek\nAda Demir\nAnn Lee\nLi Wei\nWei Li\n")
    table, said = mark(folder, "--names", str(names))
    assert [(row["Student"], row["xor-by-hand"], row["Remarks"]) for row in table.values()] == [
        ("'=Bo Ek", "", "Nothing was handed in under this name."),
        ("Ada Demir", "correct", ""),
        ("Ann Lee", "", "They handed in no notebook, only Ann Lee - essay.pdf."),
        ("Li Wei", "", "Their work may be Li Wei.ipynb."),
        ("Wei Li", "", "Their work may be Li Wei.ipynb."),
        ("", "correct", "Its name is ambiguous: it could belong to Li Wei or Wei Li."),
        ("", "correct", "Its name matches nobody in the class list."),
    ]
    assert "under these names: =Bo Ek\n" in said
    assert "ambiguous: Li Wei.ipynb and Stranger.ipynb\n" in said
