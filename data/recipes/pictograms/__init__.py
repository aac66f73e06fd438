"""Drawn and photographed pictograms, and the paper's CNN. See README.md."""

ISD_LABELS = ("men_toilet", "women_toilet", "accessibility", "exit", "no_smoking", "wifi")
PICTOGRAMS = (
    *ISD_LABELS,
    "toilet",
    "lift",
    "stairs",
    "escalator",
    "no_entry",
    "fire_equipment",
    "wet_floor",
)
# Clockwise from the top, 45 degrees apart.
DIRECTIONS = ("up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left")
# Arrows that start upwards and bend: right round, or to one side.
TURNS = ("u_turn", "turn_left", "turn_right")
# The last is any pictogram on its head.
LABELS = (*PICTOGRAMS, *DIRECTIONS, "none", *TURNS, "upside_down")
NONE = LABELS.index("none")
