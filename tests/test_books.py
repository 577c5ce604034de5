"""The store of added books."""

import gzip
import os
import shutil
from pathlib import Path

import pytest
from conftest import DIALOGUE, run
from rapidfuzz.distance import Levenshtein

import playhand
from playhand.core.workers import working_on
from playhand.corpus.editions import read_edition
from playhand.corpus.lookup import find_edition
from playhand.indexing import adding, sharding, store
from playhand.report.writers import FORMATS, written
from playhand.texts import Tokens

SERMON = """<pb n="7"/><head>Of Patience</head><p>We must kiſſe the rod<note>Micah 6</note>de, and
   beare the <hi>Croſſe</hi>, as doth an obe<g ref="char:EOLhyphen"/>
   <pb facs="tcp:1:5"/>dient childe, better then <seg rend="decorInit">M</seg>en
   d<gap extent="1 letter"><desc>•</desc></gap>e.</p><l>Amen</l><l>quoth he</l>"""


def book(body, author="Donne, John, 1572-1631.", date=1622, title="A sermon"):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
        f"<title>{title}</title><author>{author}</author></titleStmt><editionStmt><edition>"
        f"<date>{date}</date></edition></editionStmt></fileDesc></teiHeader>"
        f"<text><body>{body}</body></text></TEI>"
    )


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYHAND_DATA", str(tmp_path / "data"))
    (path := tmp_path / "books" / "deep").mkdir(parents=True)
    (path / "a.xml").write_text(book(SERMON), "utf-8")
    return path.parent


def add(folder):
    return playhand.add_books(folder, cores=1)


def found(phrase, **options):
    return playhand.search(phrase, among="books", **options).hits


def test_a_book_with_no_date_is_undated(folder):
    (folder / "Donne_Elegy.txt").write_text("By our first strange and fatall interview", "utf-8")
    assert sorted(own.date for own in add(folder).books) == [0, 1622]
    result = playhand.search("fatal interview", among="books")
    assert [hit.date for hit in result.hits] == [0]
    assert "(Donne, undated)" in written(result, "text")


def test_a_book_is_read_whole_and_quoted_by_its_page(folder):
    result = add(folder)
    (own,) = result.books
    assert (own.title, own.author, own.date) == ("A sermon", "Donne, John, 1572-1631", 1622)
    assert all("A sermon" in written(result, format) for format in FORMATS)
    (hit,) = found("kiss the rod")
    assert (hit.ref, hit.before, hit.match) == ("p. 7", "Of Patience We must ", "kiſſe the rodde, ")
    assert [hit.ref for hit in found("child better than men")] == ["image 5"]
    assert found("obedient") and found("amen quoth") and not found("Micah")
    assert found("rod", author="donne", date="1600-1630") and found("cross rod", within=9)
    with pytest.raises(playhand.PlayhandError, match="No work has"):
        found("rod", date=1700)


def test_bad_files_are_reported_and_skipped(folder):
    bad = {"cut.xml": book("<p>x")[:90], "empty.txt": "", "blank.xml": book(""), "p.txt": "%PDF"}
    bad |= {"scan.pdf": "%PDF", "old.doc": "words"}
    (folder / "Thumbs.db").write_text("litter")
    for name, content in bad.items():
        (folder / name).write_text(content)
    (folder / "gone.xml").symlink_to("nowhere")
    (folder / "Nashe_Lenten_Stuff.txt.gz").write_bytes(gzip.compress(DIALOGUE.encode("utf-16")))
    result = add(folder)
    assert {Path(own.file).name for own in result.skipped} == {*bad, "gone.xml"}
    assert [(hit.author, hit.work) for hit in found("what news")] == [("Nashe", "Lenten Stuff")]


def test_adding_again_takes_only_what_is_new_and_counts_nothing_twice(folder):
    add(folder)
    shutil.copy(old := folder / "deep/a.xml", folder / "copy.xml")
    assert (add(folder).books, len(store.paths())) == ([], 1)
    os.utime(old, (1, 1))
    assert (add(folder).total_books, len(found("kiss the rod"))) == (1, 1)
    old.write_text(book("<p>Spare the rod</p>"))
    add(folder)
    assert (len(found("kiss the rod")), len(found("spare the rod"))) == (1, 1)
    old.write_text(book(SERMON), "utf-8")
    assert add(folder).total_books == 1
    assert (len(found("kiss the rod")), len(found("spare the rod"))) == (1, 0)


def test_a_moved_book_is_followed_and_not_read_again(folder):
    add(folder)
    (folder / "deep").rename(folder / "deeper")
    assert (add(folder).books, len(store.paths())) == ([], 1)
    assert [Path(book.origin.path).parent.name for book in store.books()] == ["deeper"]
    (folder / "deeper/a.xml").write_text(book("<p>Spare the rod</p>"))
    assert (add(folder).total_books, [hit.before for hit in found("rod")]) == (1, ["Spare the "])


def test_a_renamed_book_takes_its_new_name_and_its_old_selves_stay_gone(folder):
    (first := folder / "Dunne_Elegy.txt").write_text("By our first strange interview")
    add(folder)
    first.write_text("By our first strange and fatall interview")
    add(folder)
    second = first.rename(folder / "Donne_Elegy.txt")
    assert "has taken the place of" in add(folder).notes[1]
    assert [hit.author for hit in found("first strange")] == ["Donne"]
    second.write_text("By our first strange and fatal meeting")
    assert add(folder).total_books == 2
    assert [hit.after.strip() for hit in found("first strange")] == ["and fatal meeting"]


@pytest.mark.parametrize(("date", "books"), [(1622, 1), (1640, 2)])
def test_a_book_renamed_and_edited_at_once_is_told_from_a_reprint(folder, date, books):
    (old := folder / "deep/a.xml").write_text(book(f"<p>{DIALOGUE}</p>"))
    add(folder)
    old.unlink()
    (folder / "b.xml").write_text(book(f"<p>{DIALOGUE} Finis</p>", date=date))
    assert (add(folder).total_books, len(found("finis"))) == (books, 1)


def test_a_deleted_book_stays(folder):
    (old := folder / "Donne_Elegy.txt").write_text("By our first strange and fatall interview")
    add(folder)
    old.unlink()
    (folder / "Donne_Song.txt").write_text("Goe and catche a falling starre get with")
    assert add(folder).total_books == 3


def test_books_are_found_in_printed_spelling(folder):
    add(folder)
    assert [hit.match for hit in found("rodd* and bear*")] == ["rodde, and beare "]


def test_a_book_that_is_a_catalogue_play_counts_once(shared, folder):
    text = (shared / "texts" / find_edition("lear@q1").path).read_text("utf-8")
    (folder / "lear.xml").write_text(text.replace("Albany", "Xyzzy"), "utf-8")
    assert "will not count twice: 1." in add(folder).notes[1]
    assert [hit.work for hit in playhand.search("more sinned against").hits] == ["King Lear"]
    assert len(found("more sinned against")) == 1
    assert playhand.search("duke of xyzzy").total == len(found("duke of xyzzy")) > 0
    result = playhand.phrases("Leir", part="1", longest=4)
    assert "the same works: 1 added book" in result.notes[0]
    assert sum("Lear" in play.name for play in result.plays) == 1


def test_rarity_is_judged_over_all_shards_and_no_copy_is_searched(folder, monkeypatch):
    monkeypatch.setattr(adding, "SHARD_BYTES", 1)
    for number in range(3):
        (folder / f"{number}.xml").write_text(book("<p>news from Rome</p>", date=1600 + number))
    (folder / "edition.xml").write_text(book(f"<p>{DIALOGUE}</p>", title="Reprinted"))
    (mine := folder.parent / "mine.txt").write_text(DIALOGUE)
    add(folder)
    result = playhand.phrases(mine, among="books", rarity=3)
    assert [(own.text, own.uses) for own in result.parallels] == [("news from", 3)] * 3
    assert "Reprinted" in result.notes[0]
    assert playhand.phrases(mine, among="books", rarity=2).parallels == []
    assert [hit.date for hit in found("news from", limit=2)] == [1600, 1601]


def test_profiles_are_made_from_books(shared, folder):
    habits = {"Ann": "with a horse and in a cart ", "Bob": "in a horse with a cart and "}
    for name, words in habits.items():
        (folder / f"{name}.xml").write_text(book(f"<p>{words * 99}</p>", author=f"{name} Smith"))
    (mine := folder.parent / "mine.txt").write_text(habits["Bob"].replace("horse", "dog") * 20)
    add(folder)
    result = playhand.networks(mine, candidates="Ann,Bob")
    assert [own.b for own in result.entropies] == ["Bob", "Ann"]
    with pytest.raises(playhand.PlayhandError, match="It fits Ann Smith; Bob Smith"):
        playhand.networks(mine, candidates="Smith,Bob", among="books")


def test_real_books_have_the_words_that_the_full_reader_finds(shared, folder):
    edition = find_edition("lear@q1")
    playhand.add_books((shared / "texts" / edition.path).parent, cores=1)
    index = store.shards()[0].open()
    words, spoken = [index.vocabulary[n] for n in index.words], read_edition(edition).spoken
    assert Levenshtein.distance(words, spoken.regular) < 0.01 * len(words)  # Its title page, too.


def test_a_damaged_or_later_shard_is_named(folder):
    add(folder)
    content = (path := store.paths()[0]).read_bytes()
    for changed, message in [
        (content[:-1], "is damaged. Delete it"),
        (content.replace(b'"version": 2', b'"version": 3'), "later Playhand"),
    ]:
        path.write_bytes(changed)
        with pytest.raises(playhand.PlayhandError, match=message):
            found("rod")


def test_a_shard_of_version_1_opens(folder):
    store.folder().mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("version-1.shard"), store.folder())
    assert [(hit.ref, hit.match) for hit in found("kiss the rod")] == [
        ("p. 7", "kiſſe the rodde, ")
    ]


def test_a_shard_of_version_1_becomes_what_its_book_would_be_today(folder):
    add(folder)
    (fresh,) = store.shards()
    expected = {name: array.tolist() for name, array in fresh.open().arrays.items()}
    fresh.path.unlink()
    shutil.copy(Path(__file__).with_name("version-1.shard"), store.folder())
    (shard,) = store.shards()
    assert {name: array.tolist() for name, array in shard.open().arrays.items()} == expected
    assert shard.entries[0][:4] == fresh.entries[0][:4]


def spelt_otherwise(folder, monkeypatch):
    """Add three shards in a backward spelling that has no numerals, and delete the files."""
    real = sharding.tokenise

    def other(lines):
        return Tokens.of([(p, w[::-1], *rest) for p, w, *rest in real(lines) if not w.isdigit()])

    for number in range(4):
        pages = f'<p>Lend me {number}00 ducats</p><pb n="{number + 1}"/><p>good ſir lender</p>'
        (folder / f"{number}.xml").write_text(book(pages), "utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(adding, "SHARD_BYTES", 600)
        patch.setattr(sharding, "tokenise", other)
        patch.setattr(store, "spelling_version", lambda: "other")
        books = add(folder).books
        assert (len(store.paths()), found("sirre")) == (3, [])
    shutil.rmtree(folder)
    return books


def test_books_are_indexed_again_once_when_the_spelling_changes(folder, monkeypatch):
    before = spelt_otherwise(folder, monkeypatch)
    with working_on(1, None):
        assert [hit.ref for hit in found("good sir lender")] == ["p. 1", "p. 2", "p. 3", "p. 4"]
    assert [hit.match.strip() for hit in found("300 ducats")] == ["300 ducats"]
    sizes = [book.words for book in store.books()]
    assert sizes == [book.words + 1 for book in before[:4]] + [before[4].words]
    stamps = [path.stat().st_mtime_ns for path in store.paths()]
    assert found("kiss the rod")
    assert [path.stat().st_mtime_ns for path in store.paths()] == stamps


@pytest.mark.parametrize("fault", [KeyboardInterrupt, PermissionError])
def test_indexing_again_loses_nothing_if_it_is_stopped(folder, monkeypatch, fault):
    spelt_otherwise(folder, monkeypatch)
    first, second, _ = (path.read_bytes() for path in store.paths())
    replace = Path.replace

    def stopped(draft, path):
        if path.name.startswith("000002"):
            raise fault
        return replace(draft, path)

    with working_on(1, None):
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", stopped)
            with pytest.raises((KeyboardInterrupt, playhand.PlayhandError)) as stop:
                store.shards()
        assert fault is KeyboardInterrupt or "Nothing has been lost" in str(stop.value)
        assert [path.read_bytes() in (first, second) for path in store.paths()[:2]] == [False, True]
        assert len(found("good sir lender")) == 4


def test_nothing_to_add_is_an_error(folder):
    (folder / "deep/a.xml").write_text("")
    assert "No book could be added" in run("corpus", "add", folder).stderr
    assert "not a folder of books" in run("corpus", "add", folder / "none").stderr
    assert "No books have been added" in run("search", "rod", "--among", "books").stderr
