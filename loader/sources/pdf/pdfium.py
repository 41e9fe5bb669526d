"""Glyphs from PDFium, through its C interface: the helper classes cost a tenth more time."""

import ctypes
import re
import unicodedata
from array import array
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import repeat
from typing import Any

import pypdfium2.raw as raw

from kg.loader.errors import UnreadableError
from kg.loader.sources.pdf.glyphs import (
    FRONT_PAGES,
    HYPHEN_BREAK,
    PASSWORD,
    Document,
    ParseError,
    Places,
    check_length,
)


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """The same C function without ctypes' argument conversion, which costs more than the call itself."""
    bare = type(function)(ctypes.cast(function, ctypes.c_void_p).value)
    bare.restype = result
    return bare


_get_matrix = _unchecked(raw.FPDFText_GetMatrix)
_get_size = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_get_box = _unchecked(raw.FPDFText_GetLooseCharBox)
_get_code = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
_get_index = _unchecked(raw.FPDFText_GetCharIndexFromTextIndex)

# PDFium is not thread-safe anyway, so all pages share these buffers.
_BATCH = 256
_MATRICES = (ctypes.c_float * (6 * _BATCH))()
_SLOTS = [ctypes.byref(_MATRICES, 24 * slot) for slot in range(_BATCH)]
_NUMBERS = memoryview(_MATRICES).cast("B").cast("f")
_BOX = raw.FS_RECTF()
_BOX_SLOT = ctypes.byref(_BOX)
_NAME = ctypes.create_string_buffer(128)

_HYPHEN_BREAK = re.compile(HYPHEN_BREAK)
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_TALL_LETTER = re.compile("[bdfhklA-Z0-9]")
_TALL_LETTER_HEIGHT = 0.69  # of the font size, in most text faces
_SMALLEST_SIZE = 2.0
_USUAL_SIZE = 10.0


@contextmanager
def open_document(data: bytes) -> Iterator[Document]:
    document = raw.FPDF_LoadMemDocument64(data, len(data), None)
    if not document:
        if raw.FPDF_GetLastError() == raw.FPDF_ERR_PASSWORD:
            raise UnreadableError(PASSWORD)
        raise ParseError
    with ExitStack() as stack:
        stack.callback(raw.FPDF_CloseDocument, document)
        count = raw.FPDF_GetPageCount(document)
        check_length(count)
        yield Document(_title(document), stack.enter_context(closing(_pages(document, count, stack))))


def _title(document: Any) -> str:
    buffer = ctypes.create_string_buffer(2048)
    size = raw.FPDF_GetMetaText(document, b"Title", buffer, len(buffer))
    return buffer.raw[:size].decode("utf-16-le", "ignore").rstrip("\0")


def _pages(document: Any, count: int, stack: ExitStack) -> Generator["_Page"]:
    bitmap_sizes: dict[int, float] = {}
    for number in range(count):
        if not (handle := raw.FPDF_LoadPage(document, number)):
            continue
        page = _Page(handle, bitmap_sizes)
        if number < FRONT_PAGES:
            stack.callback(page.close)
            yield page
        else:
            with closing(page):
                yield page


class _Page:
    def __init__(self, handle: Any, bitmap_sizes: dict[int, float]) -> None:
        self._handle = handle
        self._bitmap_sizes = bitmap_sizes
        self._glyphs = raw.FPDFText_LoadPage(handle)
        self._skips_glyphs = False
        self.text = self._whole_text()
        self._turn = self._direction()

    def close(self) -> None:
        raw.FPDFText_ClosePage(self._glyphs)
        raw.FPDF_ClosePage(self._handle)

    def places(self, indices: Sequence[int]) -> Places:
        xs: list[float] = []
        ys: list[float] = []
        sizes: list[float] = []
        for at in range(0, len(indices), _BATCH):
            batch = self._glyph_indices(indices[at : at + _BATCH])
            numbers = self._matrices(batch)
            if self._turn != 1:
                turned = [
                    complex(*pair) / self._turn for pair in zip(numbers[::2], numbers[1::2], strict=True)
                ]
                numbers = [part for point in turned for part in (point.real, point.imag)]
            xs += numbers[4::6]
            ys += numbers[5::6]
            nominal = map(_get_size, repeat(self._glyphs), batch)
            sizes += [
                abs(size * d) if -a < 4 * b < a else 0.0
                for size, a, b, d in zip(nominal, numbers[::6], numbers[1::6], numbers[3::6], strict=True)
            ]
        if sizes and min(sizes) < _SMALLEST_SIZE:
            sizes = [
                self._bitmap_size(index) if 0 < size < _SMALLEST_SIZE else size
                for index, size in zip(indices, sizes, strict=True)
            ]
        return xs, ys, sizes

    def span(self, index: int) -> tuple[float, float]:
        _get_box(self._glyphs, _get_index(self._glyphs, index) if self._skips_glyphs else index, _BOX_SLOT)
        if self._turn == 1:
            return _BOX.left, _BOX.right
        one, other = complex(_BOX.left, _BOX.top) / self._turn, complex(_BOX.right, _BOX.bottom) / self._turn
        return min(one.real, other.real), max(one.real, other.real)

    def font(self, index: int) -> str:
        _NAME.value = b""
        raw.FPDFText_GetFontInfo(self._glyphs, _get_index(self._glyphs, index), _NAME, len(_NAME), None)
        return _NAME.value.decode("latin-1").rpartition("+")[2]

    def _whole_text(self) -> str:
        count = max(raw.FPDFText_CountChars(self._glyphs), 0)
        buffer = bytearray(4 * count + 2)
        units = raw.FPDFText_GetText(self._glyphs, 0, count, ctypes.c_ushort.from_buffer(buffer)) - 1
        text = buffer[: 2 * max(units, 0)].decode("utf-16-le", "replace")
        if len(text) != count:
            if not text or _get_index(self._glyphs, len(text)) >= 0:
                return self._text_by_glyph(count)  # the bulk text lacks characters beyond 16 bits
            self._skips_glyphs = True  # those without a character, which PDFium's own index allows for
        # A glyph mapped to NUL comes out just as a hyphen at a line's end does.
        breaks = [match.start() for match in _HYPHEN_BREAK.finditer(text)]
        codes = list(map(_get_code, repeat(self._glyphs), self._glyph_indices(breaks)))
        if all(codes):
            return text
        marks = iter(codes)
        return _HYPHEN_BREAK.sub(lambda _: HYPHEN_BREAK if next(marks) else "\0", text)

    def _text_by_glyph(self, count: int) -> str:
        codes = array("I", map(_get_code, repeat(self._glyphs), range(count)))
        text = codes.tobytes().decode("utf-32-le", "replace").replace("\x02", HYPHEN_BREAK)
        # Most are mathematical italics, for which plain letters serve.
        return _ASTRAL.sub(lambda match: unicodedata.normalize("NFKC", match[0])[0], text)

    def _glyph_indices(self, indices: Sequence[int]) -> Sequence[int]:
        return list(map(_get_index, repeat(self._glyphs), indices)) if self._skips_glyphs else indices

    def _matrices(self, batch: Sequence[int]) -> list[float]:
        deque(map(_get_matrix, repeat(self._glyphs), batch, _SLOTS), maxlen=0)
        return _NUMBERS[: 6 * len(batch)].tolist()  # type: ignore[return-value]

    def _direction(self) -> complex:
        """Where most of the text runs, as a unit step: 1 on an upright page, 1j on a landscape one."""
        size = len(self.text)
        if size < 200 or not any(self._matrices(range(size // 4, size, size // 4))[1::6]):
            return 1
        numbers = self._matrices(range(0, size, size // 40))
        steps = Counter(
            1 if abs(b) <= abs(a) else 1j if b > 0 else -1j
            for a, b in zip(numbers[::6], numbers[1::6], strict=True)
        )
        return steps.most_common(1)[0][0]

    def _bitmap_size(self, index: int) -> float:
        """Bitmap fonts state no true size, so it is measured once per font, on a tall letter."""
        font = self._font_address(index)
        if font not in self._bitmap_sizes:
            letters = (match.start() for match in _TALL_LETTER.finditer(self.text, index, index + 60))
            if (letter := next((at for at in letters if self._font_address(at) == font), None)) is None:
                return _USUAL_SIZE
            left, right, bottom, top = (ctypes.c_double() for _ in range(4))
            raw.FPDFText_GetCharBox(self._glyphs, _get_index(self._glyphs, letter), left, right, bottom, top)
            self._bitmap_sizes[font] = max(round((top.value - bottom.value) / _TALL_LETTER_HEIGHT), 1)
        return self._bitmap_sizes[font]

    def _font_address(self, index: int) -> int:
        run = raw.FPDFText_GetTextObject(self._glyphs, _get_index(self._glyphs, index))
        return ctypes.cast(raw.FPDFTextObj_GetFont(run), ctypes.c_void_p).value or 0
