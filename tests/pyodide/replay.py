"""One visit to a page, in the same code for CPython and for Pyodide."""

import json
import traceback

from lstsq.inputs.requests import read_request
from lstsq.inputs.uploads import Upload
from lstsq.views import frames


def replay(page, query, ops, file):
    """The JSON of the frame as the link opens and after each operation, or else the traceback that ended the visit."""
    state, upload, replies = frames.link_state(query, "en"), None, []
    try:
        for op in [None, *ops]:
            if op and op["do"] == "file":
                upload = Upload(op["name"], bytes.fromhex(file))
            attached = {"_attached": "table", "_upload": "token"} if upload else {}
            request = read_request({"n": 1, "page": page, "state": state | attached, "ops": [op] if op else []})
            replies.append(json.loads(json.dumps(frames.answer(request, upload))))
            state = replies[-1]["state"]
    except Exception:
        return {"error": traceback.format_exc()}
    return {"frames": replies}
