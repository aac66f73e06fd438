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
LABELS = (*PICTOGRAMS, *DIRECTIONS, "none")
NONE = LABELS.index("none")
