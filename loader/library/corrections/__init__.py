"""`corrections.toml`, the file in which the user has the last word."""

from kg.loader.library.corrections.edit import add_removed, edit_tags, name_topic, write_template
from kg.loader.library.corrections.parse import Corrections, TopicName, read_corrections

__all__ = [
    "Corrections",
    "TopicName",
    "add_removed",
    "edit_tags",
    "name_topic",
    "read_corrections",
    "write_template",
]
