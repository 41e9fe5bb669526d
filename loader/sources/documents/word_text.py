"""The paragraphs and field codes of a Word document, as it reads with all tracked changes accepted."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from kg.loader.sources.documents.word_package import attribute
from kg.loader.sources.pdf.header.name_lists import MARK

# Deleted text, formulas, formatting, and the second copy of a text box that is kept for older programs.
_UNREAD = frozenset({"del", "moveFrom", "oMath", "oMathPara", "pPr", "rPr", "Fallback", "rt"})
_CHARACTERS = {"tab": "\t", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_LIST_FIELDS = ("ADDIN ZOTERO_BIBL", "ADDIN EN.REFLIST", "ADDIN Mendeley Bibliography", "BIBLIOGRAPHY")
LIST_STYLE = "bibliography"


class Paragraph(NamedTuple):
    text: str
    style: str  # its English name in lower case, which Word stores in any language
    byline: str  # the text with MARK for each superscript


class Text:
    def __init__(self, parts: dict[str, Element]) -> None:
        self.paragraphs: list[Paragraph] = []
        self.codes: list[str] = []  # of fields and content controls, where reference managers keep citations
        self._styles = {attribute(each, "styleId"): attribute(each.find("name")) for each in parts.get("styles", ())}
        self._notes = {
            (note.tag, attribute(note, "id")): note for kind in _NOTES.values() for note in parts.get(f"{kind}s", ())
        }
        self._fields: list[list[str]] = []  # the pieces of each open field's code
        self._referred: list[Element] = []
        self._walk(parts["document"], [])
        count = len(self.paragraphs)
        self._fields.clear()
        for note in self._referred:
            self._walk(note, [])
        self.paragraphs, self.notes = self.paragraphs[:count], [note.text for note in self.paragraphs[count:]]

    def _walk(self, parent: Element, runs: list[tuple[str, bool]]) -> None:
        """Adds to `runs` each piece of text, and whether it is raised."""
        for element in parent:
            tag = element.tag
            if tag in _UNREAD or (tag == "tr" and element.find("trPr/del") is not None):
                continue
            if tag == "t":
                if attribute(hidden := parent.find("rPr/vanish")) in ("0", "false") or hidden is None:
                    runs.append((element.text or "", attribute(parent.find("rPr/vertAlign")) == "superscript"))
            elif tag in _CHARACTERS:
                runs.append((_CHARACTERS[tag], False))
            elif tag in _NOTES and (key := (_NOTES[tag], attribute(element, "id"))) in self._notes:
                self._referred.append(self._notes.pop(key))
                runs.append(("", True))
            elif tag == "p":
                self._paragraph(element)
            elif tag == "tr":
                self._row(element)
            elif tag == "sdt":
                self._control(element, runs)
            else:
                self._field(element)
                self._walk(element, runs)

    def _paragraph(self, element: Element) -> None:
        runs: list[tuple[str, bool]] = []
        was_in_list = self._is_in_list()
        self._walk(element, runs)
        style = attribute(element.find("pPr/pStyle"))
        style = LIST_STYLE if was_in_list or self._is_in_list() else self._styles.get(style, style).lower()
        text = " ".join("".join(f" {text} " if is_raised else text for text, is_raised in runs).split())
        if text:
            self.paragraphs.append(Paragraph(text, style, "".join(MARK if raised else text for text, raised in runs)))

    def _row(self, row: Element) -> None:
        """A row of data is one paragraph, so that no cell looks like a heading. Other tables only lay out the page."""
        start = len(self.paragraphs)
        self._walk(row, [])
        if 1 < len(cells := self.paragraphs[start:]) <= len(row.findall("tc")):
            text = " ".join(cell.text for cell in cells)
            self.paragraphs[start:] = [Paragraph(text, cells[-1].style, MARK.join(cell.byline for cell in cells))]

    def _control(self, control: Element, runs: list[tuple[str, bool]]) -> None:
        before = len(runs), len(self.paragraphs)
        self._walk(control, runs)
        tag = attribute(control.find("sdtPr/tag"))
        if tag == "MENDELEY_BIBLIOGRAPHY":
            self.paragraphs[before[1] :] = [each._replace(style=LIST_STYLE) for each in self.paragraphs[before[1] :]]
        elif before != (len(runs), len(self.paragraphs)):  # else its text is deleted
            self.codes.append(tag)

    def _field(self, element: Element) -> None:
        match element.tag, attribute(element, "fldCharType"):
            case "fldChar", "begin":
                self._fields.append([])
            case "fldChar", "end" if self._fields:
                self.codes.append("".join(self._fields.pop()))
            case "instrText", _ if self._fields:
                self._fields[-1].append(element.text or "")
            case "fldData", _:
                self.codes.append(f"fldData {element.text}")
            case "fldSimple", _ if element.find("r") is not None or element.find("ins") is not None:
                self.codes.append(attribute(element, "instr"))

    def _is_in_list(self) -> bool:
        return any("".join(code[:5]).lstrip().startswith(_LIST_FIELDS) for code in self._fields[:3])
