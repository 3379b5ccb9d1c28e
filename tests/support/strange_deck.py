"""A deck that the shipped reader misreads: its jacks and queens bear B and D, as German ones do."""

from io import BytesIO
from unittest.mock import patch

from dealer_assist.rules.cards import card_face
from tests.support import card_pictures

SIZE = (480, 240)


def strange_picture(names, degrees=0, size=SIZE, y=120):
    """A fan from left to right."""

    def strange_face(card):
        return card_face(card).replace("J", "B").replace("Q", "D")

    cards = [(name, 90 + 60 * place, y, degrees) for place, name in enumerate(names.split())]
    with patch.object(card_pictures, "card_face", strange_face):
        return card_pictures.table_picture(*cards, size=size)


def as_png(picture):
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()
