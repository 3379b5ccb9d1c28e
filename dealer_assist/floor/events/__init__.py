"""What the ledger's entries say. This is the stored format: add to it, never change it.

Money is in minor units. A field at its default is left out of the entry.
"""

from dealer_assist.floor.events.admin import *
from dealer_assist.floor.events.base import *
from dealer_assist.floor.events.disputes import *
from dealer_assist.floor.events.findings import *
from dealer_assist.floor.events.months import *
from dealer_assist.floor.events.players import *
from dealer_assist.floor.events.reviews import *
from dealer_assist.floor.events.rounds import *
from dealer_assist.floor.events.shifts import *
from dealer_assist.floor.events.staff import *
from dealer_assist.floor.events.tables import *
from dealer_assist.floor.events.teaching import *
