"""`dealer-assist record-gap`"""

from dealer_assist.cli.new_origin import origin_command
from dealer_assist.floor.admin import origins

record_gap = origin_command(
    "record-gap",
    origins.record_gap,
    "Record that signed entries are lost, and deal on under a new origin and key.",
)
