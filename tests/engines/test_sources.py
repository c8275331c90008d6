"""What can be told from the client's sources: that they keep to themselves, and that iOS 16.0 can run them."""

import re
from pathlib import Path

import pytest
import tinycss2

from lstsq.views.typeset import palette
from tests.engines import compatibility
from tests.engines.compatibility import lacking_in_script, lacking_in_sheet, parse, tokens

CLIENT = Path(__file__).parents[2] / "lstsq" / "client"
SHEETS = {path.name: path.read_text("utf-8") for path in CLIENT.glob("styles/*.css")}
SHEETS["palette"] = palette.stylesheet()
# A browser without these ignores them, and the page is only plainer.
ORNAMENTS = {"field-sizing", "resize", "scrollbar-color", "scrollbar-width"}

needs_data = pytest.mark.skipif(not compatibility.DATA.exists(), reason="needs `npm install`")


def reaching_outside(css):
    for rule in parse(css):
        if rule.type == "qualified-rule":
            selectors = [[]]
            for token in rule.prelude:
                selectors.append([]) if token == "," else selectors[-1].append(token)
            for parts in selectors:
                selector = tinycss2.serialize(parts).strip()
                outline = "".join(t.serialize() if t.type in ("ident", "literal", "whitespace") else "_" for t in parts)
                starts_inside = re.match(r"(\.lstsq(-frame)?|:where\(\.lstsq\))(?![\w-])", selector)
                leaves_sideways = re.match(r"\s*[^\s>+~]+\s*[+~]", outline)
                if not starts_inside or leaves_sideways:
                    yield selector
            yield from ("rem" for token in tokens(rule.content) if getattr(token, "unit", "") == "rem")
        elif rule.at_keyword == "font-face":
            yield from re.findall(r'font-family: *+(?!"Lstsq )([^;]+)', tinycss2.serialize(rule.content))
        elif rule.at_keyword in ("media", "container", "supports"):
            yield from reaching_outside(rule.content)
        else:
            yield f"@{rule.at_keyword}"


def test_no_rule_reaches_outside_an_explorer():
    found = {name: list(reaching_outside(css)) for name, css in SHEETS.items() if name != "host.css"}
    assert {name: rules for name, rules in found.items() if rules} == {}


@pytest.mark.parametrize(
    "css",
    [
        ".lstsq a, body { top: 0 }",
        "@media print { * { top: 0 } }",
        ".lstsq[data-page] ~ p { top: 0 }",
        ".lstsquare { top: 0 }",
        ".lstsq { top: 1rem }",
        '@font-face { font-family: "Source Sans"; }',
    ],
)
def test_a_rule_that_reaches_outside_is_found(css):
    assert list(reaching_outside(css))


def test_every_font_is_shipped_with_its_licence():
    used = set(re.findall(r'url\("fonts/(.*?)"\)', SHEETS["fonts.css"]))
    assert used == {path.name for path in CLIENT.glob("fonts/*.woff2")}
    for name in used:
        licence = CLIENT / "fonts" / f"LICENSE-{re.split('[-_]', name)[0]}.txt"
        assert "SIL OPEN FONT LICENSE" in licence.read_text("utf-8")


@needs_data
def test_the_oldest_iphone_knows_every_style():
    found = {name: set(lacking_in_sheet(css)) - ORNAMENTS for name, css in SHEETS.items()}
    assert {name: features for name, features in found.items() if features} == {}


@needs_data
def test_the_oldest_iphone_knows_every_call():
    scripts = "\n".join(path.read_text("utf-8") for path in CLIENT.rglob("*.js"))
    assert set(lacking_in_script(scripts)) == set()


@needs_data
@pytest.mark.parametrize(
    ("lacking_in", "source"),
    [
        (lacking_in_sheet, "a { & b { top: 0 } }"),
        (lacking_in_sheet, "@media (width < 900px) { a { top: 0 } }"),
        (lacking_in_sheet, "@starting-style { a { top: 0 } }"),
        (lacking_in_sheet, "a { color: color-mix(in srgb, red, blue) }"),
        (lacking_in_sheet, "a { user-select: none }"),
        (lacking_in_sheet, "a { text-wrap: balance }"),
        (lacking_in_sheet, "a { text-decoration: underline dotted }"),
        (lacking_in_sheet, "a { align-content: center }"),
        (lacking_in_sheet, "a { height: 2lh }"),
        (lacking_in_sheet, "a:user-invalid { top: 0 }"),
        (lacking_in_script, "node.checkVisibility()"),
        (lacking_in_script, "requestIdleCallback(work)"),
        (lacking_in_script, "AbortSignal.any(signals)"),
        (lacking_in_script, "Object.groupBy(rows, key)"),
        (lacking_in_script, "new CompressionStream('gzip')"),
        (lacking_in_script, "text.match(/(?<=a)b/)"),
    ],
)
def test_a_newer_feature_is_found(lacking_in, source):
    assert list(lacking_in(source))
