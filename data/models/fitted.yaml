# Numbers that were fitted outside `ingest`. Each new graph's pack takes a copy, and keeps it.

# The log-odds that an answer is right are the sum of these weights times their terms. data/recipes/confidence has the method.
confidence_odds: 0.88
confidence_counted: 0.64
confidence_sensed: -0.21
confidence_rare_names: 1.91
confidence_long_sensed_list: -0.29
confidence_unknown_names: -0.84
confidence_nothing_firm: -0.80
confidence_unexplained: -0.64
confidence_disputed_signs: -1.09

# How a look, the objects and the prior are joined. data/recipes/look/README.md has the method.
look_likeness_power: 3      # Only scenes with much the same objects look alike.
look_shared_if_unsure: 0.45 # The share of a look that is really of a like scene which the classifier lacks,
look_shared_if_sure: 0.15   # when it is unsure of the look, and when it is sure.
coco_beside_look: 0.2       # The scene classifier sees the same objects as the detector, so they are discounted,
prior_beside_look: 0.85     # and the prior a little.

# The odds on a kind of place that was never taught. Chosen on graphs that were taught some of
# ADE20K's rooms and asked about the others.
unknown_flattening: 0.7     # An unknown place has the graph's objects, with the rare ones less rare.
unknown_distinctiveness: 1.7
unknown_even_scenes: 7      # A graph of so many scenes is asked about other places as often as its own.

# Which room of a map a view is of, and where to look for an object. docs/results.md has the method.
large_view_even_cosine: 0.553 # The centred cosine that gives even odds,
large_view_slope: 25.2        # and the log-odds for each unit above it.
small_view_even_cosine: 0.505
small_view_slope: 14.9
room_odds_power: 0.6          # On the odds of a stream's belief, which takes its frames to be independent.
objects_beside_view: 0.15
search_usual_objects: 12    # In a room.
search_usual_nearness: 0.6
search_least_chance: 0.002
