"""`dealer-assist replace-key`"""

from dealer_assist.cli.new_origin import origin_command
from dealer_assist.floor.admin import origins

replace_key = origin_command(
    "replace-key",
    origins.replace_key,
    "Destroy the signing key, and deal on under a new origin and key.",
)
