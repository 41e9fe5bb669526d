"""Gives each topic a place, and a colour of its field."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from kg.queries.layout.topic_map import TopicMap, topic_map
from kg.views.pictures import palette
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Key, Shade


class TopicFields(NamedTuple):
    """`shades` is in the order of `Atlas.topics`."""

    shades: list[Shade]
    legend: list[Key]
    places: TopicMap


def topic_fields(atlas: Atlas) -> TopicFields:
    topics = list(atlas.topics.values())
    shades, legend = {}, []
    by_field = sorted(topics, key=lambda topic: (topic["field"], -topic["papers"]))
    for key, (_, (first, *others)) in enumerate(groupby(by_field, itemgetter("field"))):
        colour = palette.COLOURS[key % len(palette.COLOURS)]
        legend.append(Key(first["field_name"] or "", colour))
        for number, topic in enumerate([first, *others]):
            shade = palette.variant(colour, number)
            shades[topic["id"]] = Shade(topic["id"], topic["name"], shade, key, topic["papers"])
    return TopicFields([shades[topic["id"]] for topic in topics], legend, topic_map(atlas.overview, topics))
