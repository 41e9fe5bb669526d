"""Random edits to exports and to the library, against a model of what the user meant."""

import csv
import itertools
import os
import shutil
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from kg.loader.library.archive.entries import Archive, keep_identities
from kg.loader.library.archive.ingest import Ingest
from kg.loader.library.builds.recipe import Recipe
from kg.loader.library.corrections.edit import add_removed, edit_tags
from kg.loader.library.folder import Folder
from kg.loader.library.tags import Tags
from kg.loader.links.link import link
from kg.loader.pipeline import load
from kg.loader.progress import Progress
from kg.loader.sources import formats
from kg.loader.sources.reader_process import Reading
from kg.queries import Library

# Few authors and years, and titles that are easily confused, so that keys clash and near misses abound.
TITLES = [
    *(f"Drought and migration in northern {land}" for land in ("Niger", "Nigeria", "Slovakia", "Slovenia")),
    *(f"Deep networks for {what} detection" for what in ("tumour", "fraud", "wildfire")),
    *(f"Lichens of coastal granite, part {number}" for number in ("I", "II")),
    "Moths under street lamps",
    "Tidal power in narrow straits",
    "Spelling reform and literacy",
]
FIELDS = ("title", "year", "venue", "doi")


@dataclass(frozen=True)
class Item:
    """A work as one export describes it."""

    work: int
    title: str
    author: str
    year: int
    venue: str
    doi: str
    keyword: str


def original(work):
    doi = f"10.1000/w{work}" if work % 3 == 0 else ""
    return Item(work, TITLES[work], ("Okafor", "Lindt")[work % 5 == 4], 2020, "Field Letters", doi, "unread")


def toggled(value, one, other):
    return other if value == one else one


def misspelt(title):
    return title[:1] + title[2] + title[1] + title[3:]


EDITS = {
    "title": lambda item: misspelt(item.title),
    "year": lambda item: toggled(item.year, 2020, 2002),
    "venue": lambda item: toggled(item.venue, "Field Letters", "Feild Letters"),
    "doi": lambda item: toggled(item.doi, "", f"10.1000/w{item.work}"),
    "keyword": lambda item: toggled(item.keyword, "unread", "done"),
}
KEYS = {
    "author and year": lambda item, row: f"{item.author}{item.year}",
    "with a title word": lambda item, row: f"{item.author}_{item.title.split()[0]}_{item.year}",
    "row number": lambda item, row: str(row),
}


@dataclass
class Export:
    path: Path
    keys: str
    items: list[Item] = field(default_factory=list)

    def write(self):
        wanted = [KEYS[self.keys](item, row) for row, item in enumerate(self.items, 1)]
        keys = [key + ("", *"abcdefghijkl")[wanted[:at].count(key)] for at, key in enumerate(wanted)]
        with self.path.open("w", newline="") as file:
            if self.path.suffix == ".csv":
                csv.writer(file).writerow(["id", "title", "authors", "year", "journal", "doi", "keywords"])
            for key, i in zip(keys, self.items, strict=True):
                if self.path.suffix == ".csv":
                    csv.writer(file).writerow([key, i.title, f"{i.author}, Ada", i.year, i.venue, i.doi, i.keyword])
                elif self.path.suffix == ".bib":
                    file.write(
                        f"@article{{{key}, title={{{i.title}}}, author={{{i.author}, Ada}}, year={i.year},\n"
                        f"  journal={{{i.venue}}}, doi={{{i.doi}}}, keywords={{{i.keyword}}}}}\n"
                    )
                else:
                    file.write(
                        f"TY  - JOUR\nTI  - {i.title}\nAU  - {i.author}, Ada\nPY  - {i.year}\nJO  - {i.venue}\n"
                        f"DO  - {i.doi}\nKW  - {i.keyword}\nER  - \n"
                    )


class WholeProduct:
    def __init__(self, sources, library):
        self.sources, self.folder = sources, Folder(library)

    def load(self):
        load(self.sources, self.folder.path)

    def papers(self):
        with Library(self.folder.path) as held:
            return held.records([paper["id"] for paper in held.papers()])

    def tag(self, name, paper, add, remove):
        with Library(self.folder.path) as held:
            held.tag(name, add, remove)

    def remove(self, name, paper):
        with Library(self.folder.path) as held:
            held.remove(name)


class WithoutModels(WholeProduct):
    """The stages that decide identity. Without the models and the graph, a load takes milliseconds."""

    at_once = 1

    def read(self, path, seconds):
        return Reading(list(formats.read(path)), [])

    def load(self):
        self.folder.create()
        ingest = Ingest(self.folder, self, Progress())
        ingest.run({str(self.sources): {}}, [])
        self._seen = ingest.seen
        self._link()

    def _link(self):
        recipe = Recipe.now(self.folder, self._seen)
        self._corrections = recipe.corrections
        self._links = link(Archive(self.folder, recipe.holdings).entries, recipe.corrections)
        keep_identities(self.folder, self._links.identities)

    def papers(self):
        paper_of = {alias: paper.id for paper in self._links.papers for alias in paper.aliases}
        tags = Tags().followed_by(self._corrections, paper_of)
        return [
            {name: getattr(paper, name) for name in (*FIELDS, "id", "aliases")}
            | {"tags": tags.of(paper.id, paper.tags)}
            for paper in self._links.papers
        ]

    def tag(self, name, paper, add, remove):
        edit_tags(
            self.folder.corrections,
            *({tag: [paper["id"]] for tag in tags} for tags in (add, remove)),
            {paper["id"]: paper["aliases"]},
        )
        self._link()

    def remove(self, name, paper):
        add_removed(self.folder.corrections, {paper["id"]: ""})
        self._link()


def pick(data, choices):
    return data.draw(st.sampled_from(list(choices)))


class Researcher(RuleBasedStateMachine):
    Product = WithoutModels

    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        (self.home / "exports").mkdir()
        self.product = self.Product(self.home / "exports", self.home / "library")
        self.exports, self.serial = [], itertools.count()
        self.known = {}  # work -> its items at the last load that found any
        self.ids = {}  # every id that the user has seen -> its work
        self.removed, self.tagged = set(), set()
        self.papers = {}  # by work, as last seen
        self.unloaded = {}  # path -> what has been done to that export since the last load

    def teardown(self):
        shutil.rmtree(self.home)

    def save(self, export, *deeds):
        self.unloaded.setdefault(export.path, []).extend(deeds)
        export.write()
        os.utime(export.path, (0, next(self.serial)))

    def load_first_after(self, export, *deeds):
        """Some changes together leave no way to tell what was meant, so the user loads between them."""
        if set(deeds) & set(self.unloaded.get(export.path, ())):
            self.load()

    def new_path(self, ending):
        return self.home / "exports" / f"{next(self.serial) * 7 % 100}-{next(self.serial)}{ending}"

    def latest(self, work):
        return self.known[work][-1] if work in self.known else original(work)

    @initialize(data=st.data())
    def start(self, data):
        self.export(data)
        self.load()

    @rule(data=st.data())
    def export(self, data):
        if any("rename" in deeds for deeds in self.unloaded.values()):  # either new file could be the old one
            self.load()
        export = Export(self.new_path(pick(data, [".bib", ".csv", ".ris"])), pick(data, KEYS))
        self.exports.append(export)
        self.search_again(data, export)
        self.save(export, "create")

    @precondition(lambda self: self.exports)
    @rule(data=st.data(), export=st.none())
    def search_again(self, data, export):
        if not export:
            self.load_first_after(export := pick(data, self.exports), "rename", "edit")
        works = data.draw(st.lists(st.sampled_from(range(len(TITLES))), min_size=1, max_size=5, unique=True))
        export.items = [next((i for i in export.items if i.work == work), self.latest(work)) for work in works]
        self.save(export, "add", "delete")

    @precondition(lambda self: self.exports)
    @rule(data=st.data(), work=st.sampled_from(range(len(TITLES))))
    def add(self, data, work):
        export = pick(data, self.exports)
        if all(item.work != work for item in export.items):
            export.items.insert(pick(data, range(len(export.items) + 1)), self.latest(work))
            self.save(export, "add")

    @precondition(lambda self: self.exports)
    @rule(data=st.data(), name=st.sampled_from(list(EDITS)))
    def edit(self, data, name):
        export = pick(data, self.exports)
        at = pick(data, range(len(export.items)))
        item = export.items[at]
        self.load_first_after(export, "add", "delete", item.work)
        export.items[at] = replace(item, **{name: EDITS[name](item)})
        self.save(export, "edit", item.work)

    @precondition(lambda self: any(len(export.items) > 1 for export in self.exports))
    @rule(data=st.data())
    def delete_record(self, data):
        export = pick(data, (export for export in self.exports if len(export.items) > 1))
        self.load_first_after(export, "rename")
        del export.items[pick(data, range(len(export.items)))]
        self.save(export, "delete")

    @precondition(lambda self: self.exports)
    @rule(data=st.data(), keys=st.sampled_from(list(KEYS)))
    def rekey_and_sort(self, data, keys):
        export = pick(data, self.exports)
        export.keys, export.items = keys, data.draw(st.permutations(export.items))
        self.save(export)

    @precondition(lambda self: self.exports)
    @rule(data=st.data())
    def rename(self, data):
        export = pick(data, self.exports)
        self.load_first_after(export, "delete")
        if any("create" in deeds for deeds in self.unloaded.values()):
            self.load()
        deeds, export.path = self.unloaded.get(export.path, []), export.path.rename(self.new_path(export.path.suffix))
        self.save(export, "rename", *deeds)

    @precondition(lambda self: len(self.exports) > 1)
    @rule(data=st.data())
    def delete_file(self, data):
        self.exports.pop(pick(data, range(len(self.exports)))).path.unlink()

    def name_a_paper(self, data):
        name = pick(data, (name for name, work in self.ids.items() if work in self.papers))
        return name, self.ids[name]

    @precondition(lambda self: self.papers)
    @rule(data=st.data())
    def tag_or_untag(self, data):
        name, work = self.name_a_paper(data)
        self.tagged ^= {work}
        self.product.tag(name, self.papers[work], *(["mine"], [])[:: 1 if work in self.tagged else -1])
        self.check()

    @precondition(lambda self: len(self.papers) > 1)
    @rule(data=st.data())
    def remove(self, data):
        name, work = self.name_a_paper(data)
        self.removed.add(work)
        self.product.remove(name, self.papers[work])
        self.check()

    @rule()
    def load(self):
        self.product.load()
        self.unloaded.clear()
        current = {}
        for item in (item for export in self.exports for item in export.items):
            current.setdefault(item.work, []).append(item)
        self.known |= current
        self.check()

    def check(self):
        found = self.product.papers()
        works = [next(w for w, t in enumerate(TITLES) if paper["title"] in (t, misspelt(t))) for paper in found]
        assert sorted(works) == sorted(self.known.keys() - self.removed)
        self.papers = dict(zip(works, found, strict=True))
        for work, paper in self.papers.items():
            items = self.known[work]
            for name in FIELDS:
                assert (paper[name] or "") in [getattr(item, name) for item in items]
            assert set(paper["tags"]) == {item.keyword for item in items} | ({"mine"} if work in self.tagged else set())
            assert self.ids.setdefault(paper["id"], work) == work
        for name, work in self.ids.items():
            assert work in self.removed or name in self.papers[work]["aliases"]


class ResearcherAtTheWholeProduct(Researcher):
    Product = WholeProduct


# Shrinking a failure would take many minutes.
SEEDED = settings(derandomize=True, deadline=None, database=None, phases=[Phase.generate])
TestIdentity, TestWholeProduct = Researcher.TestCase, ResearcherAtTheWholeProduct.TestCase
TestIdentity.settings = settings(SEEDED, max_examples=60, stateful_step_count=40)
TestWholeProduct.settings = settings(SEEDED, max_examples=3, stateful_step_count=20)
