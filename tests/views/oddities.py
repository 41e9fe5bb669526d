"""Records whose fields would do harm if they were taken for markup, mathematics or file names."""

from tests.corpus import records

MARKUP = "</script><img src=x onerror=alert(1)> <!-- closing"
MATHS = r"$x_1$ & co on $\nosuchcommand{$ costs"
TITLES = [
    MARKUP,
    MATHS,
    "Обучение без учителя",
    "深層学習による画像認識の研究",
    "التعلم الآلي",
    "Über Façades",
]
IDS = ["Smith", "smith", "../../outside", "con", 'a/b\\c:d?e#f%20"<g>', "論文", "index", "x" * 300, "a.2"]


def odd_records():
    rows = records(14, themes=2)
    for row, title in zip(rows, TITLES, strict=False):
        row["title"] = title
    for row, name in zip(rows, IDS, strict=False):
        row["id"] = name
    rows[0] |= {"url": "javascript:alert(2)", "venue": '"><i onclick=x>/..', "tags": ["reject-this"]}
    rows[1] |= {"url": "file:///home/someone/private.pdf", "authors": ["O'Neil, <Ann>", "王小明"]}
    rows[2] |= {"url": "https://example.org/a?b=1&c=2", "year": None, "venue": None, "authors": []}
    return rows
