import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lembar.office.text_files import text_of

SAVED = {
    "cp1250": "Jméno,Město\r\nJiří Dvořák,Plzeň\r\nTomáš Černý,Děčín\r\nRůžena Šťastná,Třebíč\r\n",
    "cp1251": "Имя,Город\r\nИван Петров,Москва\r\nАнна Смирнова,Казань\r\n",
    "cp1252": "Nombre,Ciudad\r\nJosé Núñez,Bogotá\r\nHélène Lefèvre,São Paulo\r\n",
    "gb18030": "姓名,城市\r\n张伟,北京\r\n王芳,上海\r\n李娜,广州\r\n",
    "shift_jis": "氏名,住所\r\n山田太郎,東京\r\nたなか ゆき,さっぽろ\r\n",
    "utf-16": "Name,Città\r\nŁukasz,東京\r\n",
    "utf-16-le": "Name,City\r\nAna,Lima\r\n",
}


@pytest.mark.parametrize("encoding", SAVED)
def test_text_is_read_as_it_was_saved(encoding):
    assert text_of(SAVED[encoding].encode(encoding)) == SAVED[encoding]


@pytest.mark.parametrize(("encoding", "codes"), [("cp1252", ["encoding_guessed"]), ("utf-16", [])])
def test_only_a_guess_is_mentioned(encoding, codes):
    notices = []
    text_of(SAVED["cp1252"].encode(encoding), notices.append)
    assert [notice.code for notice in notices] == codes
    assert all("José" in str(it.detail) and "José" not in str(it.message) for it in notices)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), min_size=1))
@example("ÀÉÎÕÜ")
@example("€ ½ → ©®™ §§")
@example('<meta charset="windows-1252"> café')
def test_utf8_is_never_taken_for_another_encoding(text):
    notices = []
    assert (text_of(text.encode(), notices.append), notices) == (text, [])
