"""What is done on each page, as the arguments of `replay`."""

import io
import random
from datetime import datetime, timedelta

import openpyxl


def visit(page, query="", *ops, file=b""):
    return {"page": page, "query": query, "ops": ops, "file": file.hex()}


def op(do, **fields):
    return {"do": do, **fields}


def upload(name, data, *ops):
    return visit("fit-data", "", op("file", file="table", name=name), *ops, file=data)


def largest_grid():
    chance = random.Random(0)
    rows = [",".join(str(chance.randint(-99, 99)) for _ in range(12)) for _ in range(40)]
    return f"A={';'.join(rows)}&b={','.join(str(chance.randint(-99, 99)) for _ in rows)}"


def measurements(count):
    """Times whose seconds, and readings whose digits, do not fit in 32 bits."""
    chance, start = random.Random(count), datetime(2039, 1, 1)
    for i in range(count):
        yield (
            start + timedelta(hours=7 * i),
            chance.choice(["서울", "부산", "대구"]),
            i / count + chance.random(),
        )


def csv(count, encoding="utf-8"):
    lines = [f"{moment:%Y-%m-%d %H:%M},{city},{reading:.11f}" for moment, city, reading in measurements(count)]
    return "\n".join(["측정 시각,도시,계량기 값", *lines]).encode(encoding)


def groups(count):
    """Past 128 columns, a server finds the rank with SciPy."""
    chance = random.Random(count)
    return "\n".join(["group,y", *(f"g{i % count},{chance.random():.3f}" for i in range(3 * count))]).encode()


def workbook(count):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("time", "city", "reading"), *measurements(count)]:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


PROBLEMS = {
    "default": "",
    "dependent": "A=1,0,1;1,1,2;1,2,3;1,4,5&b=6,0,0,1/3",
    "large": largest_grid(),
    "irrational": "A=sqrt(2),1;pi,0;1,ln(3)&b=1,2,4",
    "beyond-32-bits": "A=2147483647,4294967294;4294967296,1;1e30,7&b=1,2,3",
    "korean": "A=2,0;-1,1;0,2&b=1,0,-1&lang=ko",
}
GRID_PAGES = ("projection", "lesson", "normal-equations", "all-solutions")
VISITS = {f"{page}-{name}": visit(page, query) for page in GRID_PAGES for name, query in PROBLEMS.items()} | {
    "projection-edits": visit(
        "projection",
        "own=1",
        op("move", handle="b", at=[3.2, 1.1, 2.4], held=True),
        op("own-slide", column=0, value=7),
        op("cell", row=0, column=0, value="1/0"),
        op("paste", row=0, column=0, value="A = [1 0; 1 1; 1 3]; b = [1; 2; 2]"),
        op("set", key="plotly", value="1"),
    ),
    "lesson-steps": visit("lesson", "", *(op("set", key="step", value=str(step)) for step in range(2, 10))),
    "normal-equations-download": visit("normal-equations", "", op("download-steps", format="LaTeX")),
    "all-solutions-swing": visit(
        "all-solutions", "surface=1", op("swing", value=60), op("swing", value=100), op("free-slide", index=0, value=5)
    ),
    "practice": visit(
        "practice",
        "level=plane&seed=7",
        op("practice-paste", part="x", row=0, column=0, value="1\n2"),
        op("practice-check"),
        op("practice-hint"),
        op("practice-download", file="key"),
    ),
    "fit-data-drag": visit("fit-data", "mine=1", op("move-point", handle="row-3", at=[2, 3.02, 0], held=True)),
    **{
        f"fit-data-{name}": visit("fit-data", f"dataset={name}")
        for name in ("co2", "seasons", "stack-loss", "dummy-trap")
    },
    "fit-data-paste": visit("fit-data", "lang=ko", op("data-paste", value="t\ty\n0\t1,5\n1\t2,25\n2\t4,1\n3\t4,9")),
    "fit-data-csv": upload("meter.csv", csv(40, "cp949"), op("save-fitted")),
    "fit-data-long-csv": upload("meter.csv", csv(30_000), op("save-coefficients")),
    "fit-data-xlsx": upload("meter.xlsx", workbook(40)),
    "fit-data-many-dependent-terms": upload("groups.csv", groups(130), op("set", key="alllevels", value="1")),
    "methods": visit("methods"),
}
