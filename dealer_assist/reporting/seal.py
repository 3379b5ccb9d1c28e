"""The block that ties a PDF to the ledger from which it was made."""

from base64 import b64encode

from reportlab.platypus import Flowable

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.view import View
from dealer_assist.ledger.store import load_tree
from dealer_assist.reporting.grid import Column, grid


def ledger_seal(casino: Casino, view: View, width: float) -> Flowable:
    tree = load_tree(view.connection)
    rows = [("Ledger size", str(tree.size)), ("Ledger root", b64encode(tree.root()).decode())]
    return grid([Column(""), Column("", 6)], rows, width, 7)
