// node replay.js PROJECT PACKAGES FOLDER: answers FOLDER/visits.json under Pyodide, into FOLDER/frames.json.
import { loadPyodide } from "pyodide";

const [project, packages, folder] = process.argv.slice(2);
const pyodide = await loadPyodide();
for (const [place, real] of Object.entries({ project, packages, folder })) pyodide.mountNodeFS(`/${place}`, real);

try {
  pyodide.runPython(`
    import json, pathlib, sys

    sys.path[:0] = ["/project", "/packages"]
    sys.pycache_prefix = "/packages/bytecode"
    from tests.pyodide.replay import replay

    visits = json.loads(pathlib.Path("/folder/visits.json").read_text())
    pathlib.Path("/folder/frames.json").write_text(json.dumps({name: replay(**visits[name]) for name in visits}))
  `);
} catch (error) {
  console.error(error.message); // left to itself, Node prints the whole minified runtime
  process.exitCode = 1;
}
