"""Which features of a style sheet or a script the oldest supported browser lacks, by MDN's compatibility data."""

import json
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import tinycss2

DATA = Path(__file__).parents[2] / "node_modules" / "@mdn" / "browser-compat-data" / "data.json"
OLDEST = (16, 0)
# Syntax has no name to look up.
_SCRIPT_SYNTAX = {
    r"\(\?<[=!]": "javascript.regular_expressions.lookbehind_assertion",
    r"\bstatic\s*\{": "javascript.classes.static.initialization_blocks",
    r"/[dgimsy]*v[dgimsy]*[.,;)]": "javascript.builtins.RegExp.unicodeSets",
    r"\bimport .* with \{": "javascript.statements.import.import_attributes",
}


@cache
def _data():
    return json.loads(DATA.read_text(encoding="utf-8"))


def _feature(*path):
    node = _data()
    for name in path:
        node = node.get(name, {})
    return node


def _named(node):
    """Every feature at or below a node, with its name."""
    for name, child in node.items():
        if name != "__compat":
            yield name, child
            yield from _named(child)


def _is_by_oldest(version):
    return bool(version) and version != "preview" and tuple(map(int, version.lstrip("≤").split("."))) <= OLDEST


def _is_lacking(feature, prefix=None):
    if "__compat" not in feature:
        return False
    support = feature["__compat"]["support"]["safari_ios"]
    return not any(
        _is_by_oldest(span["version_added"])
        and not _is_by_oldest(span.get("version_removed"))
        and span.get("prefix") == prefix
        and not span.keys() & {"flags", "alternative_name"}
        for span in (support if isinstance(support, list) else [support])
    )


def _lacking_names(features):
    """The names all of whose bearers are lacking."""
    verdicts = defaultdict(list)
    for name, feature in features:
        verdicts[name].append(_is_lacking(feature))
    return {name for name, lacking in verdicts.items() if all(lacking)}


@cache
def _lacking_types():
    return _lacking_names(_named(_feature("css", "types")))


@cache
def _lacking_members():
    owners = (_feature("api") | _feature("javascript", "builtins")).values()
    return _lacking_names((name.removesuffix("_static"), member) for owner in owners for name, member in owner.items())


def tokens(values):
    for token in values:
        yield token
        yield from tokens(getattr(token, "arguments", None) or getattr(token, "content", None) or [])


def parse(css):
    return tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)


def _in_declaration(declaration, beside):
    name, values = declaration.lower_name, list(tokens(declaration.value))
    plain = name.removeprefix("-webkit-")
    feature = _feature("css", "properties", plain)
    if name == plain and _is_lacking(feature) and (f"-webkit-{name}" not in beside or _is_lacking(feature, "-webkit-")):
        yield name
    keywords = [token.lower_value for token in values if token.type == "ident"]
    if not _is_lacking(feature) and name != "cursor":  # A phone has none.
        yield from (f"{name}: {word}" for word in keywords if _is_lacking(feature.get(word, {})))
    yield from (f"{token.name}()" for token in values if token.type == "function" and token.name in _lacking_types())
    yield from (token.unit for token in values if token.type == "dimension" and token.unit in _lacking_types())
    if name == "text-decoration" and sum(token.type != "whitespace" for token in declaration.value) > 1:
        yield "text-decoration with several values"
    if name == "align-content" and "display" not in beside:
        yield "align-content on a block"


def lacking_in_sheet(css, inside_rule=False):
    items = parse(css)
    declared = {item.lower_name for item in items if item.type == "declaration"}
    for item in items:
        assert item.type != "error", item.message
        if item.type == "declaration":
            yield from _in_declaration(item, declared)
            continue
        if inside_rule:
            yield "nesting"
        prelude = tinycss2.serialize(item.prelude)
        if item.type == "at-rule":
            rule = _feature("css", "at-rules", item.at_keyword)
            yield from [f"@{item.at_keyword}"] * _is_lacking(rule)
            yield from (name for name in re.findall(r"[\w-]+", prelude) if _is_lacking(rule.get(name, {})))
            yield from ["range syntax"] * bool(re.search("[<>]", prelude))
        else:
            selectors = _feature("css", "selectors")
            yield from (
                f":{name}" for name in re.findall(r":([\w-]+)", prelude) if _is_lacking(selectors.get(name, {}))
            )
        yield from lacking_in_sheet(item.content or [], item.type == "qualified-rule")


def lacking_in_script(source):
    """By name alone, since types are not known here. A name that the script defines is its own, and a use with
    `?.` after it has asked first.
    """
    code = re.sub(r"/\*.*?\*/|(?<!\S)// [^\n]*", "", source, flags=re.DOTALL)
    yield from (path for sign, path in _SCRIPT_SYNTAX.items() if re.search(sign, code))
    owners = _feature("api") | _feature("javascript", "builtins")
    for owner, member in re.findall(r"(?<![\w.])([A-Z]\w+)\.(\w+)\b(?!\?\.)", code):
        if any(_is_lacking(owners.get(owner, {}).get(name, {})) for name in (member, f"{member}_static")):
            yield f"{owner}.{member}"
    yield from (name for name in re.findall(r"\bnew (\w+)", code) if _is_lacking(owners.get(name, {})))
    own = set(re.findall(r"(?m)(?:function |const |^ +(?:async )?(?=\w+(?:\(.*\) \{$| = |: ))|this\.)(\w+)", code))
    yield from (set(re.findall(r"\.(\w+)\(", code)) - own) & _lacking_members()
    calls = set(re.findall(r"(?<![.\w])(\w+)\(", code)) - own
    yield from (name for name in calls if _is_lacking(owners["Window"].get(name, {})))
