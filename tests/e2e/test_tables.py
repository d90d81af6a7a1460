"""CSV and TSV: finding the header, the separator and the columns."""

import pytest

from support.chars import asked, listing
from support.paths import ROOT

CORPUS = ROOT / "tests/fuzz/corpus/strings_csv"


def read(kiln, content, column=None, name="a.csv", **keys):
    kiln.write(name, content)
    return asked(kiln, {"file": name, **({"column": column} if column else {})}, **keys)


def refusal(kiln, content, column=None, **keys):
    kiln.write("a.csv", content)
    entry = {"file": "a.csv", **({"column": column} if column else {})}
    return kiln.run("chars", kiln.config(chars=[entry], **keys), status=2).stderr


@pytest.mark.parametrize("name, column, expected", [
    ("godot.csv", None, 'GoHi,"youEnd始話続終开说退'),
    ("godot.csv", "ja", "始話続終"),
    ("godot.csv", ["zh-Hans", 3], "开说退始話続終"),
    ("godot.csv", "_notes", "注釈"),
    ("unity.csv", None, "GoEnd始終開結"),
    ("unity.csv", "ja", "始終"),
    ("unity.csv", "zh-Hant", "開結"),
    ("unity.csv", "Japanese (ja)", "始終"),
    ("excel.csv", "ja", '"引用'),
    ("excel.csv", "en", "a;b"),
    ("tabs.tsv", "ja", "走止"),
])
def test_a_column_is_found_by_name_locale_or_number(kiln, name, column, expected):
    entry = {"file": CORPUS / name, **({"column": column} if column else {})}
    assert asked(kiln, entry) == set(expected)


@pytest.mark.parametrize("content", [
    'keys,en,ja\nA,"Go, go",日\nB,"End",本\n',
    ',en,Japanese(ja)\r\nA,Go,"日\r\n本"\r\n',
    "keys;en;ja\nA;Go, go, go;日\nB;End, at last;本",
    "keys\ten\tja\nA\tGo, go; go\t日\nB\tEnd\t本\n",
    "\n,,\nkeys,en,ja\n\nA,Go,日\n,,\nB,End,本\n\n",
    "題名\nkeys,en,ja\nA,Go,日\nB,End,本\n",
    "題名,,\n作成,2024,\n\nkeys,en,ja\nA,Go,日\nB,End,本\n",
    "題名, 第二版\nkeys;en;ja\nA;Go;日\nB;End;本\n",
    ' KEYS , EN , JA \u00a0\nA, "Go, go", 日\nB, End, 本\n',
    "keys,en,ja,,\nA,Go,日,,\nB,End,本,,,,\nC\n",
    ",,,\n,keys,en,ja\n,A,Go,日\n,B,End,本\n",
    "Key,Type,Desc,English,Japanese\nA,Text,注,Go,日\nB,Text,,End,本\n",
    "Key,英語（en）,日本語（ja）\nA,Go,日\nB,End,本\n",
    "題名,第二版,2024\nkeys,ja\nA,日\nB,本\n",
    "anything,ja_JP\nA,日\nB,本\n",
    "ja\n日\n本\n",
])
def test_a_table_gives_the_same_set_however_it_was_saved(kiln, content):
    assert read(kiln, content, "ja") == set("日本")
    assert read(kiln, content, locales=["ja"]) == set("日本")


@pytest.mark.parametrize("headers, locale, expected", [
    ("zh_CN,zh_TW", "zh-Hans", "一"),
    ("zh_CN,zh_TW", "zh-Hant", "二"),
    ("zh-Hant,zh-Hans", "zh-CN", "二"),
    ("zh-CN,zh-SG", "zh_SG", "二"),
    ("zh,zh_TW", "zh-Hans", "一"),
    ("Chinese (Simplified),Chinese (Traditional)", "zh-TW", "二"),
    ("中国語（簡体字）,中国語（繁体字）", "zh-Hant", "二"),
    ("中文,日文", "ja", "二"),
    ("CHS,CHT", "zh-TW", "二"),
    ("ja_note,ja_JP", "ja", "二"),
    ("pt,pt_BR", "pt-BR", "二"),
    ("pt,es", "pt-BR", "一"),
    ("en_US,en", "en", "二"),
    ("ja_notes,ja_JP", "ja", "二"),
    ("en,id", "id", "二"),
    ("Id,Indonesian(id)", "id", "二"),
])
def test_a_locale_finds_its_column_under_another_spelling(kiln, headers, locale, expected):
    assert read(kiln, f"keys,{headers}\nA,一,二\n", locale) == {expected}


def test_a_locale_may_name_its_column_by_its_id(kiln):
    content = "keys,en,nihongo\nA,Go,日\n"
    assert read(kiln, content, locales={"ja": {"id": "nihongo"}}) == {"日"}
    assert "set `column`, or the locale's `id`" in refusal(kiln, content, locales=["ja"])


def test_a_table_that_names_no_language_is_in_the_locale(kiln):
    content = "id,name,description,comment\n1,剣,鋭,注\n"
    assert read(kiln, content, locales=["ja"]) == set("剣鋭")


def test_a_first_row_that_may_be_text_is_taken(kiln):
    assert read(kiln, "一\n二,三\n四,五\n") == set("一二三四五")
    assert read(kiln, "一,剣\nkey,鍵,扉\n二,盾\n") >= set("剣鍵扉盾")
    assert read(kiln, "一,二\n三,四\n", 2) == set("二四")
    assert read(kiln, "題\n話者,台詞\n三,四\n", "台詞") == {"四"}


def test_an_ambiguous_locale_is_refused(kiln):
    assert '"zh_TW" or "zh_HK"' in refusal(kiln, "keys,zh_TW,zh_HK\nA,一,二\n", "zh-Hant")
    assert "no column" in refusal(kiln, "keys,en,zh\nA,a,一\n", "zh-Hant")


@pytest.mark.parametrize("column", ["ko", 4])
def test_an_unknown_column_lists_those_that_exist(kiln, column):
    message = refusal(kiln, "Title\nkeys,en,ja\nA,Go,日\n", column)
    assert message.startswith("font.yaml:")
    assert f'a.csv:2 has no column "{column}"; its columns are 1 "keys", 2 "en", 3 "ja"' in message


def test_a_row_that_has_shifted_is_refused(kiln):
    message = refusal(kiln, "keys,en,ja\nA,Go,日\nB,Well, well,本\n", "ja")
    assert "a.csv:3:14: error: this row has more cells" in message


def test_an_escape_in_a_cell_is_taken_both_ways(kiln):
    assert read(kiln, "keys,ja\nA,\\u65e5\n") == set("\\u65e日")


def test_the_first_use_is_the_first_in_any_column(kiln):
    kiln.write("a.csv", "keys,ja,zh\nA,日,本\nB,本,日\n")
    rows = listing(kiln, {"file": "a.csv"})
    assert rows["本"] == 'U+672C 本 a.csv:2:5 "A"'


def test_keys_and_columns_select_together(kiln):
    kiln.write("a.csv", "Id,Key,ja,zh\n1,LANGUAGE_NAME,日,中\n2,START,始,开\n")
    assert asked(kiln, {"file": "a.csv", "keys": "LANGUAGE_*"}) == set("日中")
    assert asked(kiln, {"file": "a.csv", "keys": "START", "column": "zh"}) == {"开"}


@pytest.mark.parametrize("header", ["ID,Name,Lv,Description", "id,名前,No,説明"])
@pytest.mark.parametrize("locales", [None, ["ja"], ["lv"], ["nb"]])
def test_a_level_or_a_row_number_is_not_a_language(kiln, header, locales):
    assert read(kiln, f"{header}\n1,剣,2,鋭\n", locales=locales) == set("剣2鋭")


def test_a_description_is_a_note_only_among_languages_alone(kiln):
    assert read(kiln, "id,name,description,English\n1,剣,鋭,a\n") == set("剣鋭a")
    assert read(kiln, "id,ja,description,English\n1,剣,注,a\n") == set("剣a")


@pytest.mark.parametrize("headers", [
    "ja,ja_female", "ja_male,ja", "ja,name_ja", "Japanese,Name (ja)", "Name (ja),Text (ja)",
])
def test_a_locale_takes_every_column_in_its_language(kiln, headers):
    content = f"key,{headers},ja_notes,en,en_female\nA,俺,私,注,a,b\n"
    assert read(kiln, content, locales=["ja"]) == set("俺私")


def test_a_word_of_four_letters_after_a_tag_is_not_a_script(kiln):
    assert read(kiln, "id,ja_name,ja_description\n1,剣,鋭\n", locales=["ja"]) == set("剣鋭")


def test_columns_that_only_mention_a_language_serve_when_none_is_named_for_it(kiln):
    content = "key,en,ja_text,name_ja,ko_text\nA,a,日,本,한\n"
    assert read(kiln, content, "ja") == set("日本")
    assert read(kiln, content, locales=["ja"]) == set("日本")


def test_comments_after_a_tag_in_full_width_brackets_are_not_text(kiln):
    assert read(kiln, "Key,Japanese（ja）,Japanese（ja） Comments\nA,始,注\n") == set("始")


@pytest.mark.parametrize("further", [
    "Japanese (female)", "Japanese[touch]", "jaDesc", "descJa", "ja2", "ja.desc", "ja_UI",
    "ja_JP_female", "Japanese(ja) short", "日本語（女性）", "日本語2", "Female Japanese",
])
def test_a_further_column_is_found_however_its_header_is_spelt(kiln, further):
    others = "Japanese (notes),jaComment,日本語備考,jam,Ninja,enDesc"
    content = f"key,English,Japanese,{further},{others}\nA,a,俺,私,注,釈,記,b,c,d\n"
    assert read(kiln, content, locales=["ja"]) == set("俺私")


@pytest.mark.parametrize("locale, expected", [("pt", "一二"), ("pt-BR", "三四"), ("es-ES", "五六")])
def test_a_further_column_goes_with_its_own_region(kiln, locale, expected):
    content = "key,pt,pt2,pt_BR,pt_BR2,Spanish (Spain),Spanish (female)\nA,一,二,三,四,五,六\n"
    assert read(kiln, content, locales=[locale]) == set(expected)


VENDOR_HEADERS = {
    "en-US": "English (US)", "en-GB": "English (UK)", "uk": "Ukrainian (Ukraine)",
    "es-ES": "Spanish - Spain", "es-419": "Spanish (Latin America)", "fr-FR": "French (France)",
    "fr-CA": "French (CA)", "ca": "Catalan", "de": "German (Germany)", "ja": "Japanese (Japan)",
    "pt-PT": "European Portuguese", "pt-BR": "Portuguese [BR]", "ko": "Korean (South Korea)",
    "zh-Hans": "Chinese (Simplified, PRC)", "zh-TW": "Chinese (Taiwan)",
    "zh-HK": "Chinese (Hong Kong)", "nb": "Norwegian (Bokmål)",
}


@pytest.mark.parametrize("locale", [*VENDOR_HEADERS, "es-MX"])
def test_a_locale_finds_the_header_that_a_vendor_writes(kiln, locale):
    texts = {tag: chr(0x4E00 + index) for index, tag in enumerate(VENDOR_HEADERS)}
    headers = ",".join(f'"{header}"' for header in VENDOR_HEADERS.values())
    content = f"Key,{headers}\nA,{','.join(texts.values())}\n"
    assert read(kiln, content, locales=[locale]) == {texts.get(locale, texts["es-419"])}


@pytest.mark.parametrize("content, column, expected", [
    ("key,鍵\ndoor,扉\n", None, "鍵扉"),
    ("key,Key,鍵\ndoor,Door,扉\n", None, "Key鍵Dor扉"),
    ("key,Key,鍵\ndoor,Door,扉\n", 3, "鍵扉"),
    ("id,身分証\ndoor,扉\n", None, "身分証扉"),
    ("key,text\ndoor,扉\n", None, "扉"),
    ("key,鍵\ndoor,扉\n", "鍵", "扉"),
])
def test_a_first_row_that_starts_with_key_may_be_a_string(kiln, content, column, expected):
    assert read(kiln, content, column) == set(expected)


def test_a_header_that_is_taken_for_a_string_is_not_required(kiln):
    kiln.write("a.csv", "key,台詞\nstart,Go\n")
    assert "note: " in kiln.run("build", kiln.config(chars=[{"file": "a.csv"}]), "--strict").stderr
