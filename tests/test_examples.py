"""Every example page: where its links lead, what it cites, and the words that it uses."""

import json
import random
import re
from collections import defaultdict
from urllib.parse import parse_qs, urlsplit

import pytest
from lxml import html
from test_reading import letters, marked, marked_lines, opened

from playhand.core.checks import listed
from playhand.report.page import chance
from playhand.web.app import create_app
from playhand.web.glossary import glossary
from playhand.web.tools import tools
from playhand.web.wording import for_a_form

EXAMPLES = [
    (name, asked) for name, tool in tools().items() for asked in tool.form.examples.values()
]
EXAMPLES += [("networks", "text=Macbeth"), ("verse", "all="), ("directions", "author=Middleton")]
NO_TEXT = {"validate", "distance"}
"""Their results cite no place."""
UNPLACED = {"same-hand", "compare", "warp", "verse", "phrases", "entropy"}
"""Each has a figure of totals, in which there is no place; or the warping plot, with its script."""
MOST_GROUPS = 7


@pytest.fixture(scope="module")
def client():
    return create_app().test_client()


@pytest.mark.parametrize(("name", "asked"), EXAMPLES)
def test_an_example_answers_cites_and_leads_to_its_lines(shared, client, name, asked):
    page = opened(client, f"/{name}?{asked}")
    result = json.loads(client.get(f"/{name}?{asked}&format=json").text)
    answer = page.xpath("string(//h1/following-sibling::*[1][contains(@class, 'answer')])")
    sentence, (opening, cited) = page.xpath("string(//blockquote/span)"), facts(name, result)
    assert opening and [fact for fact in opening if fact not in answer] == []
    assert [fact for fact in (*opening, *cited) if fact not in sentence] == []

    prose = page.xpath("//main//*[self::p or self::li or self::small]/text()")
    assert [words for words in prose if re.search(r"(^|\s)--[a-z]|`", words)] == []

    groups = defaultdict(list)
    for link in page.xpath("//main//a[starts-with(@href, '/read?')]"):
        cell = link.getparent()
        groups[cell.xpath("ancestor::*[self::table or self::figure or self::ol]")[0]].append(link)
    assert groups or name in {*NO_TEXT, "compare"} or (name, asked) == ("editions", "all=")
    for links in list(groups.values())[:MOST_GROUPS]:
        link = random.Random(0).choice(links)
        check_link(name, link, opened(client, link.get("href")).xpath("//article"))
    for link in page.xpath("//td/a[starts-with(@href, '/compare?')]")[:1]:
        heads = opened(client, link.get("href")).xpath("//*[@class='row heads']/b/text()")
        assert len(heads) == 2 and re.split(r"\W", link.text)[-1].lower() in str(heads).lower()
    unlinked = page.xpath("//figure[not(.//a)]")
    assert name in {*NO_TEXT, *UNPLACED} or not unlinked


def facts(name, result):
    """What must be in a result's opening sentence and its citation, and what else in that."""
    settings = result["provenance"]["settings"]
    cited = [*listed(settings.get("candidates") or []), *filter(None, [result.get("title")])]
    match name:
        case "attribute" | "shares":
            named = [hand for hand in result["hands"] if hand["author"]]
            found = [
                f"{hand['words']:,} words by {hand['author'] or ''}" for hand in result["hands"]
            ]
            found += [
                f"{h['author']}, with a probability of {chance(h['probability'])}" for h in named
            ]
            doubted = [
                h["plausible"] for h in result["hands"] if h["outcome"] == "too close to call"
            ]
            if any(hand["author"] in names for hand in named for names in doubted):
                found.append("the division itself may be mistaken")
        case "annotate":
            (unit,) = result["units"]
            found = [unit["author"], f"{unit['words']:,} words", chance(unit["probability"])]
        case "same-hand":
            ratio = max(result["likelihood_ratio"], 1 / result["likelihood_ratio"])
            found = [result["outcome"].capitalize(), f" {float(f'{ratio:.2g}'):,g} times"]
            cited = result["titles"]
        case "claims" if result["claims"][3:]:
            statuses = [claim["status"] for claim in result["claims"]]
            found = [f"{statuses.count(status)} {status}" for status in statuses]
        case "claims":
            claim = result["claims"][0]
            found = [claim["status"], chance(claim["probability"]), *claim["candidates"]]
        case "validate":
            found = [f"{result['summary'][0]['right']:.1%} right", f"{settings['words']:,} words"]
        case "compare":
            found = [f"{pair['a']} and {pair['b']}" for pair in result["pairs"]]
            cited = [f"{pair['lines_only_a']:,} of {pair['a']}'s" for pair in result["pairs"]]
            if not result["pairs"][1:]:
                found.append(f"{sum(d['substantive'] for d in result['differences']):,} places")
        case "editions":
            found, cited = of_editions(result), []
        case "warp":
            found = [f"{result['steps']:,} steps", f"at {result['cost']:,} of them"]
        case "distance":
            loose = {d["measure"]: d["distance"] for d in result["distances"] if not d["as_typed"]}
            found = [f"{loose['keystrokes']} in deletions", f"{loose['moves']} if a moved block"]
            cited = [result["a"], result["b"]]
        case "verse":
            units = [result["total"]] if result["total"] else result["units"]
            feminine, lines = (sum(unit[key] for unit in units) for key in ("feminine", "lines"))
            found, cited = (
                [f"{feminine:,} of {lines:,} pentameters"],
                cited if settings["text"] else [],
            )
        case "markers":
            found = [f"“{row['marker']}” {row['count']:,} times" for row in result["total"]]
            found += [
                f"{sum(row['p'][name] < 0.01 for row in result['total'])} for {name}"
                for name in settings["candidates"]
            ]
        case "directions":
            top = max(result["formulas"], key=lambda row: row["count"])
            found = [f"“{top['formula']}” ({top['count']} times)"]
        case "delta":
            tested = result["texts"][0]
            found = [f"{tested['title']} is nearest to {tested['nearest']}"]
        case "zeta":
            falls = [point["falls"] for point in result["segments"] if point["role"] == "tested"]
            found = [f"{falls.count(settings['author'])} of its {len(falls)} segments"]
            cited = [f"{result['right']:.1%} of segments"]
        case "networks" if result["edges"]:
            top = max(result["edges"], key=lambda edge: edge["weight"])
            found = [f"{len(result['edges'])} edges", f"“{top['first']}” to “{top['second']}”"]
        case "networks" if result["reasons"]:
            best = min(result["entropies"], key=lambda row: row["forward"])
            found = [f"nearest profile is {best['b']}'s, at {best['forward']:.2f}"]
        case "networks":
            pair = min(result["entropies"], key=lambda row: row["mean"])
            found = [f"{pair['a']} and {pair['b']} are {pair['mean']:.2f}"]
        case "phrases":
            top = max(result["authors"], key=lambda row: row["excess"])
            found = [f"{len(result['parallels']):,} rare", f"{top['name']}: {top['links']:,}"]
        case "entropy":
            found = [f"{min(order['bits'] for order in result['orders']):.3f} bits"]
        case "search":
            found = [f"“{result['phrase']}” was found {len(result['hits'])} times"]
        case "catalogue":
            found = [f"{len(result['works'])} of its works"]
        case "text":
            found = [f"{result['words']['dialogue']:,} words", f"{len(result['scenes'])} scenes"]
    return found, cited


def of_editions(result):
    if result["groups"]:
        reprints = sum(pair["relation"] == "reprint" for pair in result["pairs"])
        return [f"Of {len(result['pairs'])} pairs", f"{reprints} are as close as a reprint"]
    if variants := result["press_variants"]:
        return [f"{len(variants)} places, {sum(v['substantive'] for v in variants)} of them"]
    if result["pairs"]:
        return [f"{result['pairs'][0]['shared']:.1%} of the shorter"]
    return [f"{x['witness']} descends from {x['source']}" for x in result["descent"][1:]]


def check_link(name, link, panes):
    """What the link's own row says must be what the page marks."""
    asked, pane = parse_qs(urlsplit(link.get("href")).query), panes[0]
    label = (
        link.get("title")
        if link.get("class") == "hotspot"
        else link.xpath("string((text() | small)[1])")
    )
    heads = link.xpath("ancestor::table//th/text()")
    row = dict(
        zip(heads, (td.text_content() for td in link.xpath("ancestor::tr/td")), strict=False)
    )
    heading, words = pane.xpath("string(.//h1 | .//h2)"), len(pane.xpath(".//mark"))
    assert not pane.xpath(".//*[@role='alert']")
    if label == "whole":
        assert words and not pane.xpath(".//span[@data-word]")
    elif "part" not in asked:
        title = re.sub(r"^\d+\. | \*$", "", label).split(" (")[0]
        assert title.split(", the rest")[0].split(" in ")[-1] in heading and not words
    elif name == "directions":
        assert marked(pane).startswith(letters(row["Direction"]))
    elif name == "search":
        assert marked(pane) == letters(re.search(r"\[(.*)\]", row["Words"])[1])
        assert marked_lines(pane)[0] == row["Line"]
    elif name == "phrases":
        assert marked(pane) == letters(row["Words"])
        assert marked(panes[1]) == letters(re.search(r"\[(.*)\]", row["Parallel"])[1])
    elif name == "warp":
        assert [marked_lines(each)[0] for each in panes] == list(row.values())[:2]
    elif name == "zeta":
        title, _, number = label.partition(", segment ")
        assert title.split(" (")[0] in heading and words == 2000
        assert pane.xpath(".//mark/@data-word")[-1] == str(2000 * int(number))
    elif name == "editions":
        check_readings(row, panes)
    elif "From and to" in row:
        first, last = map(letters, row["From and to"].split(" … "))
        assert marked(pane).startswith(first) and marked(pane).endswith(last)
    elif name == "claims":
        assert label.split(", the rest")[0].split(" in ")[-1] in heading and words
        assert f"{words:,}" == row.get("Words", f"{words:,}")
    elif name == "same-hand" or "Of the text" in row:
        assert f"{words:,}" == row["Words"].partition(" of ")[0]
    elif name == "networks":
        assert label in heading and marked(pane).startswith("WithoneAuspicious")
    else:
        ref = re.search(
            r"(\d|prologue|epilogue)\S*", label.rpartition(": ")[2] if not row else label
        )
        assert f"{marked_lines(pane)[0]}.".startswith(f"{ref[0]}.")


def check_readings(row, panes):
    """Each side marks one of the row's readings, unless it is a text that has nothing there."""
    quoted = re.findall("“(.*?)”", " ".join(row.values())) if "Cause" not in row else []
    readings = [letters(text.split("…")[0]) for text in quoted or list(row.values())[-2:]]
    having = [any(r and r in marked(pane) for r in readings) for pane in panes]
    assert len(panes) == 2 and (all(having) or (any(having) and "" in readings + lacking(row)))


def lacking(row):
    return [""] if "not in" in " ".join(row.values()) else []


@pytest.mark.parametrize(
    ("address", "terms"),
    [
        ("attribute?text=H8", ["Hand", "Prob.", "Canon", "Held out", "Quarto, Folio"]),
        ("compare?text=lear@q1&text=lear@f&part=3.2", ["Accidentals", "Lineation", "Prefix"]),
        ("networks?text=Macbeth", ["Centinat", "Profile", "Limit probability"]),
        ("delta", ["Culling", "Candidate"]),
    ],
)
def test_a_page_explains_its_terms_and_no_others(shared, client, address, terms):
    explained = opened(client, f"/{address}").xpath("//dl[@class='glossary']//dt/text()")
    assert set(terms) <= set(explained) and "Forme" not in explained


def test_the_glossary_names_only_pages_that_exist():
    assert {page for term in glossary() for page in (*term.on, *term.always)} <= {
        *tools(),
        "edition",
        "read",
    }


@pytest.mark.parametrize(
    "address",
    [
        "compare?text=lear@q1&text=lear@f&same_line=2",
        "compare?text=lear@q1&text=lear@f&sigla=Q",
        "editions?text=lear@q1&text=lear@f&dates=soon",
        "markers?candidates=Kyd&by=act",
        "directions?text=H8&author=Fletcher",
        "warp?text=lear@q1&text=lear@f&words=x",
        "same-hand?text=H8&text=H8",
        "search?phrase=a a&within=2",
        "attribute?text=H8&part=9",
        "read?text=Nosuchplay",
    ],
)
def test_a_refusal_names_boxes_and_pages(shared, client, address):
    message = html.fromstring(client.get(f"/{address}").text).xpath("string(//*[@role='alert'])")
    assert "“" in message and not re.search(r"--[a-z]|`|terminal", message)


def test_a_message_is_put_in_the_words_of_the_page():
    message = "Give years, as in --dates 1600,?,1623. `playhand catalogue --canons` lists them."
    assert for_a_form(message, tools()["editions"]) == (
        "Give years, as in 1600,?,1623 under “Years”. "
        "The page “The catalogue” (with “List the candidates” ticked) lists them."
    )
