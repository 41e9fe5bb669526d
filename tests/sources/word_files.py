"""Small .docx files, with the markup that Word writes."""

from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_KIND = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def paragraph(*pieces, style=""):
    runs = "".join(piece if piece.startswith("<") else run(piece) for piece in pieces)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def mark(kind, data=""):
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{data and f"<w:fldData>{data}</w:fldData>"}</w:fldChar></w:r>'


def opening(code, data=""):
    """Word splits a field's code over runs."""
    halves = "".join(f"<w:r><w:instrText>{escape(half)}</w:instrText></w:r>" for half in (code[:11], code[11:]))
    return mark("begin", data) + halves + mark("separate")


def field(code, data=""):
    return opening(code, data) + run("[1]") + mark("end")


def _links(**targets):
    links = "".join(f'<Relationship Type="{_KIND}/{kind}" Target="{name}"/>' for kind, name in targets.items())
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'
    )


def write_docx(path, *blocks, footnotes="", styles="", sources=""):
    body = "".join(block if block.startswith("<") else paragraph(block) for block in blocks)
    links = _links(footnotes="footnotes.xml", styles="/word/styles.xml", customXml="../customXml/item1.xml")
    with ZipFile(path, "w", ZIP_DEFLATED) as package:
        package.writestr("_rels/.rels", _links(officeDocument="word/document2.xml"))
        package.writestr("word/_rels/document2.xml.rels", links)
        package.writestr("word/document2.xml", f"<w:document {W}><w:body>{body}</w:body></w:document>")
        package.writestr("word/footnotes.xml", f"<w:footnotes {W}>{footnotes}</w:footnotes>")
        package.writestr("word/styles.xml", f"<w:styles {W}>{styles}</w:styles>")
        package.writestr("customXml/item1.xml", f'<Sources xmlns="urn:bibliography">{sources}</Sources>')
    return path
