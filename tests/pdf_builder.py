"""Small PDFs for tests: `write_paper` for an ordinary paper, `Sheet` for a layout of one's own."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT, MARGIN = 612, 792, 72
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"


@cache
def _wide_font(chinese):
    """A font for text beyond Western European letters. Matplotlib ships the one used for alphabets."""
    folder = Path(find_spec("matplotlib").origin).parent / "mpl-data/fonts/ttf"
    font = UnicodeCIDFont("STSong-Light") if chinese else TTFont("DejaVuSans", folder / "DejaVuSans.ttf")
    pdfmetrics.registerFont(font)
    return font.fontName


def font_for(text, font=ROMAN):
    if text.encode("cp1252", "replace").decode("cp1252") == text:
        return font
    return _wide_font(any("\u3000" <= character <= "\u9fff" for character in text))


def wrap(text, width, size=10, font=ROMAN):
    """Rows that fit the width. A newline in the text forces a break."""
    font = font_for(text, font)
    if font == "STSong-Light":
        step = int(width // size)
        return [text[at : at + step] for at in range(0, len(text), step)]
    return simpleSplit(text, font, size, width)


class Sheet:
    """Draws rows from the top of the page down; `y` is the next baseline."""

    def __init__(self, path, *, metadata_title="", password=None, running_head="", numbered=False):
        self.path = Path(path)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), invariant=True, encrypt=password)
        self.canvas.setTitle(metadata_title)
        self.running_head, self.numbered = running_head, numbered
        self.y = self.top = HEIGHT - MARGIN
        self.columns, self.column = 1, 0

    @property
    def width(self):
        return (WIDTH - 2 * MARGIN - 20 * (self.columns - 1)) / self.columns

    @property
    def left(self):
        return MARGIN + self.column * (self.width + 20)

    def put(self, text, x, y, size=10, font=ROMAN, centred=False):
        """One row at a place. What stands between two `^` is a superscript."""
        font = font_for(text, font)
        parts = [(part, size * (0.65 if at % 2 else 1)) for at, part in enumerate(text.split("^"))]
        widths = [pdfmetrics.stringWidth(part, font, own) for part, own in parts]
        x -= sum(widths) / 2 if centred else 0
        for (part, own), width in zip(parts, widths, strict=True):
            self.canvas.setFont(font, own)
            self.canvas.drawString(x, y + size - own, part)
            x += width

    def write(self, text, size=10, font=ROMAN, *, centred=False, indent=0, hang=0, pitch=1.2, after=6):
        """A paragraph, which flows on into the next column or page."""
        for at, row in enumerate(wrap(text, self.width - max(indent, hang), size, font)):
            if self.y < MARGIN:
                self.next_column()
            x = self.left + (self.width / 2 if centred else hang if at else indent)
            self.put(row, x, self.y, size, font, centred)
            self.y -= pitch * size
        self.y -= after

    def start_columns(self, count):
        self.columns, self.top = count, self.y

    def next_column(self):
        self.column += 1
        self.y = self.top
        if self.column == self.columns:
            self.next_page()

    def next_page(self):
        number = self.canvas.getPageNumber()
        if self.running_head and number > 1:
            self.put(self.running_head, WIDTH / 2, HEIGHT - 40, 9, centred=True)
        if self.numbered:
            self.put(str(number), WIDTH / 2, 36, 9, centred=True)
        self.canvas.showPage()
        self.column = 0
        self.y = self.top = HEIGHT - MARGIN

    def paper(self, *, title="", authors=(), abstract="", keywords=(), paragraphs=(), references=(), columns=1):
        if title:
            self.write(title, 17, BOLD, centred=True, after=10)
        if authors:
            self.write(", ".join(authors), 12, centred=True, after=2)
            self.write("Department of Examples, Sample University", 9, ITALIC, centred=True, after=14)
        if abstract:
            self.write("Abstract", 12, BOLD, centred=True)
            self.write(abstract)
        if keywords:
            self.write("Keywords: " + ", ".join(keywords))
        self.y -= 10
        self.start_columns(columns)
        if paragraphs and abstract:
            self.write("1 Introduction", 12, BOLD)
        for paragraph in paragraphs:
            self.write(paragraph)
        if references:
            self.write("References", 12, BOLD)
        for reference in references:
            self.write(reference, hang=12, after=4)

    def save(self):
        self.next_page()
        self.canvas.save()
        return self.path


def write_paper(path, *, doi="", metadata_title="", password=None, running_head="", **parts):
    """Writes a paper from the parts that `Sheet.paper` takes, and returns its path."""
    sheet = Sheet(path, metadata_title=metadata_title, password=password, running_head=running_head, numbered=True)
    if doi:
        sheet.put(f"https://doi.org/{doi}", MARGIN, HEIGHT - 40, 8)
    sheet.paper(**parts)
    return sheet.save()


def write_scan(path):
    """A page with a picture and no text."""
    sheet = Sheet(path)
    sheet.canvas.rect(MARGIN, MARGIN, 400, 600, fill=True)
    return sheet.save()
