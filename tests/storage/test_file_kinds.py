"""Files that are no scenario at all."""

import io
import zipfile

import pytest


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
OPEN_DOCUMENT = "application/vnd.oasis.opendocument"
FILES = {
    "empty.yaml": (b"", "is empty"),
    "blank.yaml": ("\r\n  \r\n".encode("utf-16"), "is empty"),
    "later.yaml": ("# name: Ford\n# season: winter\n", "comments"),
    "army.xlsx": (zipped({"xl/workbook.xml": "<workbook/>"}), "a spreadsheet"),
    "renamed.yaml": (zipped({"xl/workbook.xml": "<workbook/>"}), "a spreadsheet"),
    "army.ods": (zipped({"mimetype": f"{OPEN_DOCUMENT}.spreadsheet"}), "a spreadsheet"),
    "army.xls": (OLD_OFFICE + "Workbook".encode("utf-16-le"), "a spreadsheet"),
    "large.xls": (OLD_OFFICE + b"\xff" * 600_000, "a spreadsheet"),
    "army.yaml": ('Name,Type\n"Guards, 1st",infantry\nLancers,cavalry\n', "CSV"),
    "nord.yaml": ("Armée: 1815;;\nNom;Type;N\nLégère;inf;2\n;cav;1\n".encode("cp1252"), "CSV"),
    "tabs.yml": ("Name\tType\nGuards\tinfantry\n".encode("utf-16"), "CSV"),
    "map.png": (b"\x89PNG\r\n\x1a\n" + b"\x81" * 600_000, "a picture"),
    "map.jpg": (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a picture"),
    "map.svg": ('<?xml version="1.0"?>\n<svg width="8"></svg>', "a picture"),
    "map.pdf": (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "a PDF"),
    "field.txt": ("  A B C D\n3 . ^ ^ .\n2 ~ ~ . %\n1 . . T .\nKey: T is a town\n", "a map"),
    "dungeon.txt": ("#######\n#..#..#\n#..+..#\n#######\n", "a map"),
    "ford.docx": (zipped({"word/document.xml": "<document/>"}), "Word"),
    "ford.doc": (OLD_OFFICE + "WordDocument".encode("utf-16-le"), "Word"),
    "ford.odt": (zipped({"mimetype": f"{OPEN_DOCUMENT}.text"}), "Word"),
    "ford.rtf": (r"{\rtf1\ansi name: Ford}", "Word"),
    "ford.html": ("<!DOCTYPE html>\n<p>name: Ford</p>", "a web page"),
    "pack.zip": (zipped({"ford.yaml": "name: Ford"}), "a zip archive"),
    "program": (b"\x7fELF\x02\x01" + bytes(10) + b"\x03", "not text"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_of_another_kind_is_named_with_what_would_do(ref, name):
    content, kind = FILES[name]
    ref.write(content, name)
    for command in ("check", "start-battle"):
        said = ref.refused(f"{command} {name}")
        assert said.startswith(f"{name} is ")
        assert kind in said
        assert "`new FILE`" in said or "Unpack" in said or "roster" in said


def test_a_saved_game_and_its_journal_point_to_the_game_option(ref):
    ref("start-battle")
    for path in (ref.game, ref.journal):
        said = ref.refused(f"check {path.name}")
        assert "saved game" in said
        assert "--game" in said


def test_a_scenario_is_not_judged_by_its_ending_or_its_drawings(ref):
    drawing = "  . . ^ ^ .\n" * 20
    text = f"name: Ford\nbriefing: |\n{drawing}party: {{members: [Ada]}}\n"
    assert ref(f"check {ref.write(text, 'ford.csv')}")["warnings"] == []
    assert "Close the bracket" in ref.refused(f"check {ref.write(text.replace('}', ''))}")


@pytest.mark.parametrize("content", ["", "# ------\n# ------\n"])
def test_house_rules_may_be_empty(ref, content):
    ref.write(content, "club.yaml")
    assert ref.start("name: A\nparty: {members: [Ada]}\nhouse_rules: club.yaml")["warnings"] == []
