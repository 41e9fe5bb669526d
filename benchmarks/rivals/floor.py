"""PDFium's text alone, on all cores: what no pipeline that reads the PDFs can beat."""

from pathlib import Path

import pypdfium2

from benchmarks.rivals.corpus import Run, read_texts


def read_pdf(path: Path) -> str:
    try:
        with pypdfium2.PdfDocument(path) as document:
            return "\n".join(page.get_textpage().get_text_range() for page in document)
    except pypdfium2.PdfiumError:
        return ""


def main() -> None:
    run = Run()
    with run.stage("read"):
        texts = read_texts(run.corpus, read_pdf)
    run.finish(papers=len(texts))


if __name__ == "__main__":
    main()
