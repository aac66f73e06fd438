header:
  stamp:
    secs: 7
    nsecs: 500000000
  frame_id: ''
detections:
  -
    results:
      -
        id: 0
        score: 0.9
        pose:
          covariance: [0.0, 0.0]
  - results: [{id: '1', score: 0.5}]
  - results: []
  - results: [{id: 1, score: 0.5}]
---
header:
  stamp:
    sec: 8
    nanosec: 0
detections:
- results:
  - hypothesis:
      class_id: cup
      score: 0.3
  - hypothesis:
      class_id: sink
      score: 0.7
  id: '0'
- results:
  - hypothesis:
      class_id: café table
      score: 0.4
---
