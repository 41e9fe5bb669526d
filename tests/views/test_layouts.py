import random
from itertools import combinations

import msgspec
import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import ClassicalMDS, smacof

from kg.queries import Library
from kg.queries.layout.points import classical_scaling, sunflower
from kg.views.pictures.by_name import picture_of
from kg.views.pictures.label_places import Space, beside
from kg.views.pictures.small_layout import STEPS, arrange, majorize


def picture(library, kind, name="", count=None):
    with Library(library) as held:
        return held.pinned(lambda pinned: picture_of(pinned, kind, name, count, explain=False))


def points(picture):
    return np.array([complex(node.x, node.y) for node in picture.nodes])


@pytest.mark.parametrize("count", [None, 170])
def test_the_map_keeps_each_theme_together_and_names_it(themed_library, count):
    drawn = picture(themed_library, "library", count=count)
    themes, at = np.array([int(node.id[1:]) % 6 for node in drawn.nodes]), points(drawn)
    nearest = np.argsort(np.abs(at[:, None] - at), axis=1)[:, 1:6]
    assert len(drawn.nodes) == (count or 260)
    assert (themes[nearest] == themes[:, None]).mean() > 0.97
    under_names = {themes[np.abs(at - complex(region.x, region.y)).argmin()] for region in drawn.regions}
    assert under_names == set(range(6))
    assert ("170 of 260 papers, each among the most central of its topic" in drawn.caption) == bool(count)


@pytest.mark.parametrize("count", [None, 170, 40])
def test_a_link_weighs_what_the_papers_page_says(themed_library, count):
    drawn = picture(themed_library, "library", count=count)
    links = {frozenset((drawn.nodes[link.source].id, drawn.nodes[link.target].id)): link.weight for link in drawn.links}
    ids = {node.id for node in drawn.nodes}
    with Library(themed_library) as library:
        for paper in sorted(ids)[:8]:
            weights = {hit["id"]: hit["weight"] for hit in library.similar(paper, k=260) if hit["id"] in ids}
            linked = {other: links[pair] for other in ids if (pair := frozenset((paper, other))) in links}
            assert linked == pytest.approx({other: weights[other] for other in linked}, abs=2e-4)
            assert next(iter(weights)) in linked


def test_a_topics_figures_agree(example_library):
    with Library(example_library) as library:
        total, sizes = len(library.ids()), [topic["papers"] for topic in library.topics()]
    bubbles = picture(example_library, "topics")
    assert [node.byline.split(" · ")[1] for node in bubbles.nodes] == [f"{n / total:.1%} of the library" for n in sizes]
    assert [int(node.byline.split()[0]) for node in bubbles.nodes] == sizes
    assert bubbles.links and all(link.why for link in bubbles.links)


def test_a_circle_says_when_it_lacks_coauthors(example_library):
    with Library(example_library) as library:
        author = library.author("Maren Oskarby", k=100)
    part, whole = (picture(example_library, "author", author["id"], count) for count in (1, 100))
    assert f"1 of {len(author['coauthors'])} co-authors" in part.caption
    assert "Shows" not in whole.caption
    assert all(link.why for link in whole.links)


def test_the_map_is_the_same_every_time(themed_library):
    first, second = (msgspec.json.encode(picture(themed_library, "library")) for _ in range(2))
    assert first == second


def test_a_neighbourhood_follows_similarity_and_centrality(example_library):
    drawn = picture(example_library, "paper", "reef-heat-stress", 28)
    with Library(example_library) as library:
        hits = library.similar("reef-heat-stress", k=20)
    nodes = drawn.nodes[1 : len(hits) + 1]
    assert [(node.id, node.weight, node.why) for node in nodes] == [(h["id"], h["weight"], h["why"]) for h in hits]
    distances = np.abs(points(drawn) - points(drawn)[0])[1:]
    assert distances[:4].max() < np.median(distances[4:])
    radii = [node.radius for node in sorted(drawn.nodes[1:], key=lambda node: node.centrality)]
    assert radii == sorted(radii) and radii[0] < radii[-1]
    for one, other in combinations(drawn.nodes, 2):
        assert np.hypot(one.x - other.x, one.y - other.y) > one.radius + other.radius


@pytest.mark.parametrize("count", [0, 1, 2, 3, 30])
@pytest.mark.parametrize("likeness", [0.0, 1.0])
def test_nodes_that_cannot_be_told_apart_still_get_their_own_places(count, likeness):
    placed = arrange(np.full((count, count), likeness), subject=0 if count else -1)
    assert np.isfinite(placed).all()
    assert len(set(placed.round(3).tolist())) == count


def plane(points):
    return np.column_stack([points.real, points.imag])


@pytest.mark.parametrize("seed", range(3))
def test_the_scaling_is_scikit_learns(seed):
    distances = squareform(pdist(np.random.default_rng(seed).random((25, 5))))
    start = classical_scaling(distances)
    theirs = ClassicalMDS(metric="precomputed").fit_transform(distances)
    assert pdist(plane(start - 0.02 * sunflower(25))) == pytest.approx(pdist(theirs))
    theirs, _ = smacof(distances, init=plane(start), n_init=1, max_iter=STEPS, eps=0)
    assert plane(majorize(start, distances, 1 - np.eye(25))) == pytest.approx(theirs, abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_labels_stay_inside_and_apart(seed):
    rng = random.Random(seed)
    circles = [(rng.uniform(0, 400), rng.uniform(0, 300), rng.uniform(2, 9)) for _ in range(60)]
    space = Space(400, 300, circles)
    boxes = [next(filter(space.take, beside(*circle, rng.uniform(20, 70), 12)), None) for circle in circles]
    boxes = list(filter(None, boxes))
    assert len(boxes) > 20
    assert all(box.width / 2 <= box.x <= 400 - box.width / 2 and 6 <= box.y <= 294 for box in boxes)
    for one, other in combinations(boxes, 2):
        assert abs(one.x - other.x) >= (one.width + other.width) / 2 or abs(one.y - other.y) >= 12
