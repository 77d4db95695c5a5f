import io

import pytest
from openpyxl import Workbook

from nimlib import cli
from nimlib.teaching.class_list import read_names

EXPORT = """Student ID,Name,Email,Grade
2026001,"Demir, Ada",one@uni.example,61
,,,
2026002,李雷,two@uni.example,63
"""
BOTH = ["Demir, Ada", "李雷"]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_an_export_gives_a_sheet_for_each_student_and_only_their_names(tmp_path, capsys):
    (file := tmp_path / "class.csv").write_text(EXPORT, encoding="utf-8")
    assert cli.main(["worksheet", "--seed=5", "--names", str(file), f"--out={tmp_path}/w"]) == 0
    said = capsys.readouterr().out
    assert "Made 2 sheets, for:\n   1  Demir, Ada\n   2  李雷\n" in said
    pages = list((tmp_path / "w").rglob("*.html"))
    assert len(pages) == 7
    for text in [said, *(page.read_text(encoding="utf-8") for page in pages)]:
        assert "uni.example" not in text and "202600" not in text


@pytest.mark.parametrize("suffix", [".csv", ".txt", ""])
@pytest.mark.parametrize(
    "text",
    [
        EXPORT,
        "Games, autumn term\n\n" + EXPORT,
        "Students,,,\nExported 2026-09-01,,,\n" + EXPORT + "\n,,,\n",
        EXPORT + EXPORT.splitlines()[0],
        EXPORT + ",Total,,124",
        EXPORT.replace("\n", "\r"),
        "sep=;\nID;Name;Grade\n1;Demir, Ada;6,1\n;;\n2;李雷;6,3",
        "NAME \tEmail\r\nDemir, Ada\tone@uni.example\r\n李雷\ttwo@uni.example",
        "学号|姓名\n1|Demir, Ada\n2|李雷",
        "Öğrenci No;ADI SOYADI\n1;Demir, Ada\n2;李雷",
        'Student,Full name\ns1001,"Demir,\nAda"\ns1002,李雷',
        'Student,ID\n    Points Possible,\n"Demir, Ada",1\n李雷,2',
        'Students\nName\n"Demir, Ada"\n李雷',
        'Name\n"Demir, Ada"\n李雷',
        "Name\nDemir, Ada\n李雷",
        '"Demir, Ada"\n李雷',
        "Demir, Ada\n\n李雷",
    ],
)
def test_the_same_class_saved_in_other_ways(text, suffix):
    assert read_names(text.encode("utf-8-sig"), suffix) == BOTH
    assert read_names(text.encode("utf-16"), suffix) == BOTH


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Last name,First name,ID number\nDemir,Ada,1", "Ada Demir"),
        ("Username,first_name,last_name\nad1,Ada,Demir", "Ada Demir"),
        ("Adı;Soyadı\nÇağrı;Öz", "Çağrı Öz"),
        ("名,姓\n太郎,山田", "山田 太郎"),
        ("姓氏,名字\n李,雷", "李 雷"),
        ("学号,名字,姓\n1,雷,李", "李 雷"),
        ("성,이름\n김,민준", "김 민준"),
        ("학번,이름,성별\n1,김민준,남", "김민준"),
        ("苗字,名前\n山田,太郎", "山田 太郎"),
        ("Adi,Soyadi\nAdi,Kaya", "Adi Kaya"),
        ("Adı\nAdi", "Adi"),
        ("Name,Grade\nDate,61", "Date"),
        ("Last Name,First Name,Quiz\nDate,,1 May\nPoints,,10\nDemir,Ada,9", "Ada Demir"),
        ("Name,Surname\nAda,Demir", "Ada Demir"),
        ("Name,Surname\nAda Demir,Demir", "Ada Demir"),
        ("Name;Vorname\nDemir;Ada", "Ada Demir"),
        ("First name / Last name\tRoles\nAda Demir\tStudent", "Ada Demir"),
        ("No,Name,,Grade\n,First,Last,\n1,Ada,Demir,61", "Ada Demir"),
        ("氏名,氏名(カナ)\n山田,ヤマダ", "山田"),
        ("Name,Grade\nPoints,100\nAda,61\nPrinted: today,", "Ada"),
        ("Name,Grade\nNA,1", "NA"),
        ("Name,Grade\n=A1,1", "=A1"),
    ],
)
def test_a_name_from_its_columns(text, name):
    assert read_names(text.encode(), ".csv") == [name]


@pytest.mark.parametrize(
    "lines",
    [
        ["Demir, Ada", "Li, Lei"],
        ["Ada Demir, 7", "Li Lei, 8"],
        ["1001", "1002"],
        ['"Red" Rolfe', "O'Neil", "King, Martin, Jr."],
        ['"Ace', "Bo", "Cy"],
        ["one@uni.example"],
    ],
)
def test_each_line_of_a_plain_list_is_a_name(lines):
    assert read_names("\n".join(lines).encode(), ".txt") == lines


@pytest.mark.parametrize("name", ["Adi", "ADI", "Ad", "Nom", "Last"])
def test_a_student_whose_name_is_also_a_heading(name):
    names = ["Ada", "Bo", "Cem", name, "Dee", "Ece"]
    numbered = "\n".join(f"{number},{name}" for number, name in enumerate(names)).encode()
    assert read_names("\n".join(names).encode()) == names
    assert read_names("\n".join(["Name", *names]).encode()) == names
    assert read_names(workbook(Class=[[name] for name in names])) == names
    assert read_names(b"No,Name\n" + numbered, ".csv") == names
    assert read_names(numbered, ".csv", ["2"]) == names
    with pytest.raises(ValueError, match="--column"):
        read_names(numbered, ".csv")


def test_the_first_student_is_not_taken_for_a_heading_or_a_title():
    assert read_names(b"Adi\nBo") == ["Adi", "Bo"]
    assert read_names(b"Ada,Red,\nBo,Red,61", ".csv", ["1"]) == ["Ada", "Bo"]
    with pytest.raises(ValueError, match="Row 1 could be a title or a student"):
        read_names(b"Ada,\nBo,61\nCy,62", ".csv", ["1"])


def test_every_row_gives_a_name_or_is_reported():
    rows = ["Games", "No,Name", "1,Ada", "2,", "3,Ada", "No,Name", "4,Bo", ",Total"]
    said = []
    assert read_names("\n".join(rows).encode(), ".csv", say=said.append) == ["Ada", "Ada", "Bo"]
    assert said == [
        "Row 1 was left out, as a title: 'Games'.",
        "Row 2 was taken as headings, with the names under 'Name'.",
        "Row 4 has no name, and was left out.",
        "Row 6 was taken as headings, with the names under 'Name'.",
        "Row 8 was left out, as 'Total' doesn't look like a student.",
    ]


def test_a_workbook():
    rows = [["Week 3"], [], [None, "ID", "Name"], [None, 1, BOTH[0]], [], [None, 2, BOTH[1]]]
    said = []
    data = workbook(Notes=[["Do not share"]], Class=[*rows, [None, 3]])
    assert read_names(data, ".xlsx", say=said.append) == BOTH
    assert said == [
        "The workbook has 2 sheets. The one read is 'Class'.",
        "Row 1 was left out, as a title: 'Week 3'.",
        "Row 3 was taken as headings, with the names under 'Name'.",
        "Row 7 has no name, and was left out.",
    ]
    assert read_names(workbook(Class=[[None, name] for name in BOTH])) == BOTH


@pytest.mark.parametrize(
    ("text", "listed", "columns"),
    [
        ("No,Kişi,Bölüm\n1,Ada,Fizik", "1 'No', 2 'Kişi', 3 'Bölüm'", ["kişi"]),
        ("No,Kişi,Bölüm\n1,Ada,Fizik", "1 'No', 2 'Kişi', 3 'Bölüm'", ["2"]),
        ("Student,Name\nBo,Ada", "1 'Student', 2 'Name'", ["Name"]),
        ("7,Ada,one@uni.example", "1 numbers, 2 text, 3 email addresses", ["2"]),
        ("Who,Team\nAda,Red", "1 'Who', 2 'Team'", ["Who"]),
    ],
)
def test_in_doubt_it_lists_the_columns_and_asks(text, listed, columns):
    with pytest.raises(ValueError, match=f"The columns are: {listed}. Choose with --column"):
        read_names(text.encode(), ".csv")
    assert read_names(text.encode(), ".csv", columns) == ["Ada"]


@pytest.mark.parametrize("roles", [["Student"] * 3, ["Student", "Teacher", "Auditor"]])
@pytest.mark.parametrize("heading", ["", "Who,Role\n"])
def test_a_column_of_roles_is_no_heading(heading, roles):
    data = heading + "".join(f"{name},{role}\n" for name, role in zip(["Al", "Bo", "Cy"], roles))
    with pytest.raises(ValueError, match="plain which"):
        read_names(data.encode(), ".csv")
    assert read_names(data.encode(), ".csv", ["Who" if heading else "1"]) == ["Al", "Bo", "Cy"]


def test_a_plain_list_with_more_than_names_gets_a_warning():
    said = []
    assert read_names(b"Ada <one@uni.example>", say=said.append) and "addresses" in said[0]


def test_columns_are_joined_in_the_order_given():
    assert read_names(b"First,Last\nLei,Li", ".csv", ["last", "1"]) == ["Li Lei"]


def test_a_legacy_encoding_is_asked_for_and_not_guessed():
    data = "No;Ad Soyad\n1;Çağrı Öz".encode("cp1254")
    with pytest.raises(ValueError, match='Line 2 .*"CSV UTF-8".*--encoding'):
        read_names(data, ".csv")
    assert read_names(data, ".csv", encoding="cp1254") == ["Çağrı Öz"]


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"Name,Email\n", {}, "empty"),
        (b"ID,Name,Grade\n1,Demir, Ada,61", {}, "Row 2 .* quotes"),
        (b'ID,Name,Grade\n1,"Ada,61\n2,Bo,62\n', {}, "Row 2 .* quotes"),
        (EXPORT.encode(), {"columns": ["Nmae"]}, "no column 'Nmae'.*2 'Name'"),
        (EXPORT.encode(), {"columns": ["5"]}, "no column '5'"),
        (EXPORT.encode(), {"columns": ["0"]}, "no column '0'"),
        (b"Name,,No\nAda,Demir,1", {}, "plain which"),
        (b"Primer apellido,Nombre\nRuiz,Ana", {}, "plain which"),
        ("名字,名前\n山田,太郎".encode(), {}, "plain which"),
        (b"Name,No,Name\nAda,1,Bo", {"columns": ["Name"]}, "Several columns"),
        (b"<table><tr><td>Ada</td></tr></table>", {}, "web page"),
        (b"Ada", {"encoding": "turkish"}, "no text encoding"),
        (b"\xd0\xcf\x11\xe0 an old workbook", {}, "CSV UTF-8"),
        (b"PK\x03\x04 a broken one", {}, "CSV UTF-8"),
    ],
)
def test_a_bad_file_or_option_names_its_cause(data, options, cause):
    with pytest.raises(ValueError, match=cause):
        read_names(data, ".csv", **options)
