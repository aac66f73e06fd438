# The publishers' files that the default tier downloads, each pinned. docs/rooms.md has the keys.
# `xxh3`, if it is given, is checked at each start in place of `sha256`, which is slow on a small CPU.
- name: dinov2-small
  role: look
  repository: facebook/dinov2-small
  revision: ed25f3a31f01632728cabb09d1542f84ab7b0056
  file: model.safetensors
  graph: look_graph.onnx
  licence: Apache-2.0
  bytes: 88249960
  sha256: ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1
  xxh3: 4a6b7c7cdf7e45fa

- name: detr-resnet-50
  role: objects
  repository: facebook/detr-resnet-50
  revision: 1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b
  file: model.safetensors
  graph: detr_graph.onnx
  licence: Apache-2.0
  bytes: 166587896
  sha256: 830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81
  xxh3: c3e15754cf4f45ea

- name: pp-ocrv6-small
  role: words
  repository: PaddlePaddle/PP-OCRv6_small_rec_onnx
  revision: b8f84f0b80c529de40b4fbb3544b84fa7233a513
  file: inference.onnx
  licence: Apache-2.0
  bytes: 21159378
  sha256: 5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634

- name: pp-ocrv6-letters
  role: characters
  repository: PaddlePaddle/PP-OCRv6_small_rec_onnx
  revision: b8f84f0b80c529de40b4fbb3544b84fa7233a513
  file: inference.yml
  licence: Apache-2.0
  bytes: 150579
  sha256: ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1
