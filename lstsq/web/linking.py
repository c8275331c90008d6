"""The client's modules as one classic script. That is one request, and runs before the host's own deferred scripts.

The modules use only named imports and exported declarations, and import one another in no circle.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import ({[^}]*}) from "([^"]+)";', re.M)
_EXPORT = re.compile(r"^export (?:default )?((?:async )?(?:function|class|const) (\w+))", re.M)
_DOCUMENTATION = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.M | re.S)


def link(entry: Path) -> str:
    """An expression whose value has the module's exports."""
    names: dict[Path, str] = {}
    modules: list[str] = []

    def add(path: Path) -> str:
        if path not in names:
            text = _DOCUMENTATION.sub("", path.read_text("utf-8"))
            text = _IMPORT.sub(lambda found: f"const {found[1]} = {add((path.parent / found[2]).resolve())};", text)
            exports = ", ".join(name for _, name in _EXPORT.findall(text))
            names[path], body = f"{path.stem}${len(names)}", _EXPORT.sub(r"\1", text)
            modules.append(f"const {names[path]} = (() => {{\n{body}return {{ {exports} }};\n}})();\n")
        return names[path]

    main = add(entry)
    return f'(() => {{\n"use strict";\n{"".join(modules)}return {main};\n}})()'
