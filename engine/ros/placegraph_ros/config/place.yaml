/**:
  ros__parameters:
    # Names for numbered classes: coco80, coco91 or a file.
    labels: ""
    # What the detector could have seen: coco, coco-panoptic, ade150, a file, or "" for anything.
    # Images need none.
    sensor: coco
    min_score: 0.25
    # A frame is dropped if it is this many seconds older than the clock, or than the newest frame.
    # 0 keeps all.
    max_age: 2.0
    graph: ""
    map: ""
    # The frame of its poses, for the goals and the markers.
    map_frame: map
    # The only scenes that are possible here, with commas between them.
    scenes: ""
    # The kind of building, such as hospital. Otherwise it is inferred from the images.
    building: ""
    aliases: ""
    # Of `speech`, phrases and guidance.
    language: en
    # For images: use only the models that are compiled in; or where the others are kept.
    fast: false
    models: ""
    # Also run DETR on the images.
    find_objects: false
    # For the networks: 0 threads is every core. A device that cannot be used falls back to cpu.
    threads: 0
    device: cpu
