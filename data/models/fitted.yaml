# Numbers that were fitted outside `ingest`. Each new graph's pack takes a copy, and keeps it.

# How a look, the objects and the prior are joined. data/recipes/look/weigh.py prints these.
look_likeness_power: 3      # Only scenes with much the same objects look alike.
look_shared_if_unsure: 0.45 # The share of a look that is really of a like scene which the classifier lacks,
look_shared_if_sure: 0.15   # when it is unsure of the look, and when it is sure.
coco_beside_look: 0.2       # The scene classifier sees the same objects as the detector, so they are discounted,
prior_beside_look: 0.2      # as is the prior.

# The odds on a kind of place that was never taught. Chosen on graphs that were taught some of
# ADE20K's rooms and asked about the others.
unknown_flattening: 0.7     # An unknown place has the graph's objects, with the rare ones less rare.
unknown_distinctiveness: 1.7
unknown_even_scenes: 7      # A graph of so many scenes is asked about other places as often as its own.

# Which room of a map an embedding is of, and where to look for an object. docs/results.md has the method.
embedding_even_lead: 0.39   # The similarity, less half of the two nearest rivals', that gives even odds.
embedding_steepness: 20
objects_beside_embedding: 0.15
search_usual_objects: 12    # In a room.
search_usual_nearness: 0.6
search_least_chance: 0.002
