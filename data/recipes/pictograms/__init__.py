"""The recipe for pictograms.onnx and for the baseline CNN. See README.md."""

# In the order of the network's outputs, which pictogram_network.cpp relies on.
LABELS = ("men_toilet", "women_toilet", "accessibility", "exit", "no_smoking", "wifi", "none")
NONE = LABELS.index("none")
