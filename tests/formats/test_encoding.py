import pytest

from schweizer import InputError
from schweizer.formats.encoding import code_page, decode
from schweizer.formats.garbling import garbling_notices

WESTERN = """
    Müller Gößling Jørgensen Høegh Bøe Sæther Åström Jääskeläinen Muñoz Ibáñez Peña João Gonçalves
    Simões Guimarães François Lefèvre Hélène Loïc Noël Benoît Cœur Niccolò Cantù Forlì Þórður
    Guðmundsson Hjörvar Ýr Mª Núñez Zoë Çelik Šimon Žagar Õunap Tõnu Mägi Àlex O’Neill Mièses
    Straße Süß Gaël Ørsted Éloïse Conceição Sigurðsson Bjørn
"""
FOREIGN = {
    "cp1250": "Dvořák Jiří Němec Černý Kováč Růžena Paweł Łęcki Wąsik Kamiński Woźniak Petrović"
    " Jovanovič Erdős Ľubomír Ştefănescu Żak Śliwa",
    "cp1251": "Иванов Пётр Щербак Їжак",
    "cp1254": "Yılmaz Kocaoğlu",
    "cp1253": "Παππάς Νίκου Χαλκιάς",
    "koi8-r": "Иванов Щербак",
}


def notices(name, page):
    return garbling_notices([(7, name.encode(page))])


@pytest.mark.parametrize("name", WESTERN.split())
def test_a_western_name_is_not_garbled(name):
    assert notices(name, "cp1252") == []


@pytest.mark.parametrize(
    ("name", "page"), [(name, page) for page, names in FOREIGN.items() for name in names.split()]
)
def test_a_name_in_another_code_page_is_garbled(name, page):
    assert [notice.lines for notice in notices(name, page)] == [(7,)]
    assert notices(name, "utf-8") == []


@pytest.mark.parametrize("page", FOREIGN)
def test_the_warning_names_the_code_page(page):
    names = FOREIGN[page].split()
    (notice,) = garbling_notices(enumerate(name.encode(page) for name in names))
    assert f'if that is "{names[0]}", give --encoding {page}' in notice.message


def test_the_warning_offers_no_code_page_that_spells_the_word_the_same():
    (notice,) = notices("Yılmaz, Ayşe", "cp1254")
    assert 'if that is "Yılmaz", give --encoding cp1254' in notice.message


def test_a_named_code_page_leaves_lines_in_utf_8_alone():
    assert decode("Łęcki\n".encode("cp1250") + "王".encode(), "windows-1250") == "Łęcki\n王"


@pytest.mark.parametrize(
    "name", ["klingon", "", "a\0", "hex", "rot13", "utf-32", "cp037", "utf-7", "unicode_escape"]
)
def test_what_is_no_code_page_is_refused(name):
    with pytest.raises(InputError, match="no code page"):
        code_page(name)
