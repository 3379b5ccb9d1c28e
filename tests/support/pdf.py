from io import BytesIO

from pypdf import PdfReader


def pdf_pages(data):
    """The text of each page, with white space folded."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(data)).pages]


def pdf_text(data):
    return " ".join(pdf_pages(data))
