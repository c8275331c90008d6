import re

from lstsq.web import assets
from lstsq.web.linking import link


def test_a_shared_module_is_linked_once_and_before_its_users(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "count.js").write_text("/** A counter. */\nexport const seen = [];\n")
    (tmp_path / "inner" / "a.js").write_text('import { seen } from "../count.js";\nexport class A {}\n')
    (tmp_path / "main.js").write_text(
        'import { A } from "./inner/a.js";\nimport { seen } from "./count.js";\nexport async function run() {}\n'
    )
    assert re.findall(r"return { (\w+) }", link(tmp_path / "main.js")) == ["seen", "A", "run"]


def test_the_client_keeps_to_the_forms_that_can_be_linked():
    script = assets.client_files()[assets.SCRIPT].decode()
    assert "class Store" in script
    assert re.findall(r"^(?:import|export) .*|import\.meta|const {[^}]* as .*", script, re.M) == []
