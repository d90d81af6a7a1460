"""Each copy, read back with a parser that is not ours."""

import csv
import io
import json
import random
import re
import subprocess
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import polib
import pytest

from support.paths import NOTO_CJK, NOTO_SANS
from support.strings import ARABIC, is_private

PIECES = ["word", "a", "日本語", "é", '"', '""', "'", ",", ";", "\t", "\\", "\\n", "\n", " ", " ", " ",
          "=", ":", "#", "&", "<", "]]>", "@", "?", "\U0001d400"]
RULES = {"boxes": [{"keys": "box*", "width": 120, "lines": 999}], "break_lines": True,
         "placeholders": []}


def write_table(delimiter):
    def write(texts):
        out = io.StringIO()
        rows = [("key", "en", "notes"), *((key, text, "keep, this") for key, text in texts.items())]
        csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
        return out.getvalue()

    return write


def read_table(delimiter):
    return lambda text: {row["key"]: row["en"]
                         for row in csv.DictReader(io.StringIO(text), delimiter=delimiter)}


def write_po(texts):
    catalogue = polib.POFile(wrapwidth=30)
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalogue.extend(polib.POEntry(msgid=key, msgstr=text, comment="keep")
                     for key, text in texts.items())
    return str(catalogue)


def backslashed(text, special):
    return re.sub(special, lambda found: "\\" + {"\n": "n", "\t": "t"}.get(found[0], found[0]),
                  text)


def unescaped(text):
    text = re.sub(r"\\(u....|.)", lambda found: chr(int(found[1][1:], 16)) if len(found[1]) == 5
                  else {"n": "\n", "t": "\t"}.get(found[1], found[1]), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16")


def write_android(texts):
    return "<resources>\n%s</resources>\n" % "".join(
        '  <!-- keep --><string name="%s">"%s"</string>\n'
        % (key, escape(backslashed(text, "[\\\\'\"\n\t]"))) for key, text in texts.items())


def read_android(text):
    def value(written):
        if written.startswith('"'):
            return unescaped(written[1:-1])
        assert not re.search(r"^[@? ]|  | $|[\n\t]|^(\\.|[^\\])*?['\"]", written)
        return unescaped(written)

    return {item.get("name"): value(item.text) for item in ElementTree.fromstring(text)}


def write_properties(texts):
    return "".join("# keep\n%s = %s\n" % (key, backslashed(text, "[=:\\\\\n\t]"))
                   for key, text in texts.items())


def read_properties(text):
    return {key: unescaped(value) for key, value in re.findall(r"(?m)^(\w+) = (.*)$", text)}


FORMATS = {
    "t.csv": (write_table(","), read_table(",")),
    "semicolons.csv": (write_table(";"), read_table(";")),
    "t.tsv": (write_table("\t"), read_table("\t")),
    "t.json": (lambda texts: json.dumps(texts, indent=1), json.loads),
    "t.arb": (lambda texts: json.dumps(texts, indent=1, ensure_ascii=False), json.loads),
    "t.po": (write_po, lambda text: {item.msgid: item.msgstr for item in polib.pofile(text)}),
    "t.xml": (write_android, read_android),
    "t.properties": (write_properties, read_properties),
}


def copy_of(kiln, name, content, rules=RULES, status=0, entry=None, **keys):
    kiln.write(name, content)
    keys = {"fonts": [NOTO_SANS, NOTO_CJK], "missing": "ignore", "size": 20, **keys}
    config = kiln.config(chars=["ascii", {"file": name, **(entry or {})}], strings=rules, **keys)
    said = kiln.run("build", config, status=status).stderr
    return said if status else (kiln.dir / "out/strings" / name).read_bytes()


def is_only_broken(text, changed):
    """Whether `changed` is the text with breaks added, each in the place of any spaces."""
    lines = changed.split("\n")
    return re.fullmatch("(?:\n| *)".join(map(re.escape, lines)), text) is not None


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize("name", FORMATS)
def test_the_text_survives_and_every_other_byte_stays(kiln, name, ending):
    write, read = FORMATS[name]
    dice = random.Random(name)
    # A quoted cell with both a tab and a line break is taken for two rows with stray quotes.
    pieces = [piece for piece in PIECES if piece != "\t" or name != "t.tsv"]
    texts = {f"{dice.choice(['box', 'free'])}{number}":
             "x" + "".join(dice.choices(pieces, k=dice.randint(0, 25))) for number in range(200)}
    original = write(texts).replace("\n", ending)
    copy = copy_of(kiln, name, original).decode()
    found = read(copy.replace("\r\n", "\n"))
    assert list(found) == list(texts)
    assert all(is_only_broken(texts[key], found[key]) for key in texts)
    changed = [key for key in texts if found[key] != texts[key]]
    assert len(changed) > 30 and all(key.startswith("box") for key in changed)

    # From each changed key up to the next key, the copy may differ. The rest must be the same.
    def others(text):
        parts = re.split(r"(?=(?:box|free)\d+\b)", text)
        return [part for part in parts if re.match(r"\w*", part)[0] not in changed]

    assert others(copy) == others(original)
    assert copy.count("keep") == original.count("keep")
    assert copy.count("keep, this" + ending) == original.count("keep, this" + ending)


@pytest.mark.parametrize("name, before, after", [
    ("t.csv", b'\xef\xbb\xbfkey,en\r\nbox, one two three\rfree,"x"\n',
     b'\xef\xbb\xbfkey,en\r\nbox," one two\nthree"\rfree,"x"\n'),
    ("t.tsv", "key\ten\r\nbox\tone two threé\r\n".encode("utf-16"),
     'key\ten\r\nbox\t"one two\nthreé"\r\n'.encode()),
    ("t.json", b'{ // note\r\n "box" : "one two thr\\u0065e" , "free":"\\u0041",}',
     b'{ // note\r\n "box" : "one two\\nthree" , "free":"\\u0041",}'),
    ("t.properties", b"box:one \\\n   two thre\\u00e9\n! note\n",
     b"box:one two\\nthre\\u00E9\n! note\n"),
    ("t.po", b'msgid ""\nmsgstr "Content-Type: text/plain; char"\n"set=ISO-"\n"8859-1\\n"\n\n'
             b'# \xe9\nmsgid "box"\nmsgstr ""\n"one two "\n"thre\xe9"\n',
     'msgid ""\nmsgstr "Content-Type: text/plain; char"\n"set=UTF-8\\n"\n\n'
     '# é\nmsgid "box"\nmsgstr "one two\\nthreé"\n'.encode()),
    ("t.xml", '<?xml version="1.0" encoding="Shift_JIS"?>\n<resources><!--日--><string name="box">'
              '<b>one</b> two <x:g id="a">three</x:g><br/></string></resources>'.encode("sjis"),
     '<?xml version="1.0" encoding="UTF-8"?>\n<resources><!--日--><string name="box">'
     '<b>one</b> two\\n<x:g id="a">three</x:g><br/></string></resources>'.encode()),
    ("t.xml", b'\n<?xml version="1.0" encoding="ISO-8859-1"?><resources><!--\xe9-->'
              b'<string name="box">one two three</string></resources>',
     '\n<?xml version="1.0" encoding="UTF-8"?><resources><!--é-->'
     '<string name="box">one two\\nthree</string></resources>'.encode()),
])
def test_only_the_value_and_a_declared_charset_change(kiln, name, before, after):
    assert copy_of(kiln, name, before) == after


def test_gettext_compiles_the_copy_and_an_untranslated_entry_stays(kiln):
    source = ('msgid ""\nmsgstr "Content-Type: text/plain; charset=ASCII\\n"\n\n'
              'msgid "box one"\nmsgid_plural "box many"\n'
              'msgstr[0] "one two three"\nmsgstr[1] "x"\n\n'
              'msgid "box with no translation at all"\nmsgstr ""\n')
    copy = copy_of(kiln, "t.po", source).decode()
    assert copy == source.replace("ASCII", "UTF-8").replace("two three", "two\\nthree")
    subprocess.run(["msgfmt", "-o", "t.mo", "out/strings/t.po"], cwd=kiln.dir, check=True)


def test_a_text_file_has_one_string_a_line(kiln):
    rules = {**RULES, "boxes": [{"width": 120, "lines": 9}]}
    assert "`strings.newline`" in copy_of(kiln, "t.txt", "a\none two three\n", rules, status=2)
    copy = copy_of(kiln, "t.txt", "a\r\n\r\none two three", {**rules, "newline": "\\n"})
    assert copy == b"a\r\n\r\none two\\nthree"


def test_the_keys_of_a_table_with_no_header_are_not_shaped(kiln):
    copy = copy_of(kiln, "t.csv", "AVATAR.first,The first\nfile.office,An office\n",
                   {"shape": "all"})
    rows = list(csv.reader(io.StringIO(copy.decode())))
    assert [row[0] for row in rows] == ["AVATAR.first", "file.office"]
    assert all(any(map(is_private, row[1])) for row in rows)


def test_a_shaped_android_string_keeps_its_tags_around_its_letters(kiln):
    copy = copy_of(kiln, "t.xml",
                   '<resources><string name="a"><b>لا</b> %1$s نعم </string></resources>',
                   {"shape": "needed"}, fonts=[NOTO_SANS, ARABIC])
    (item,) = ElementTree.fromstring(copy)
    assert item.text.endswith(" %1$s ") and len(item.text) == 9
    assert item[0].tag == "b" and all(map(is_private, item[0].text)) and not item[0].tail


@pytest.mark.parametrize("name, content, message", [
    ("t.yaml", "a: x\nbox: one two three\n", "t.yaml:2:6: error"),
    ("t.xml", '<texts>\n<t id="box">one two three</t></texts>', "t.xml:2:13: error"),
    ("t.po", 'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-1\\n"\n'
             'msgid "caf\\351"\nmsgstr "x"\n', "msgconv"),
])
def test_a_string_that_must_change_where_it_cannot_is_refused(kiln, name, content, message):
    said = copy_of(kiln, name, content, status=2)
    assert message in said and "copy" in said
    assert not (kiln.dir / "out").exists()


def test_a_format_with_no_copy_is_fine_while_nothing_must_change(kiln):
    kiln.write("t.yaml", "box: one\n")
    kiln.run("build", kiln.config(chars=[{"file": "t.yaml"}], strings=RULES))
    assert not (kiln.dir / "out/strings").exists()
