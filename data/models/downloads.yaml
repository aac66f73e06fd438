# The publishers' files that the default tier downloads, each pinned. docs/rooms.md has the keys.
# `xxh3`, if it is given, is checked at each start in place of `sha256`, which is slow on a small CPU.
# A file that is `part_of` the publisher's is only the bytes from `offset` on.
- name: siglip2-vision
  role: look
  repository: google/siglip2-base-patch16-224
  revision: 75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2
  file: vision.bin
  part_of: model.safetensors
  offset: 1129264008
  graph: vision_graph.onnx
  licence: Apache-2.0
  bytes: 371536896
  sha256: 18961e504f32bb65c0c1bb0ae3d0b23b7b2d587c733644d3df1be655b4a52fb5
  xxh3: 0196639c7cfb3dd1

- name: siglip2-text
  role: text
  repository: google/siglip2-base-patch16-224
  revision: 75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2
  file: text.bin
  part_of: model.safetensors
  offset: 786677640
  graph: text_graph.onnx
  licence: Apache-2.0
  bytes: 342586368
  sha256: c28783ad42ad27cc54dfc4f69b9ee3effdf05ca4fef02238f51bf1d0c19b3102
  xxh3: 8c37f5e0c24987da

- name: siglip2-tokens
  role: tokens
  repository: google/siglip2-base-patch16-224
  revision: 75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2
  file: tokens.bin
  part_of: model.safetensors
  offset: 49032
  licence: Apache-2.0
  bytes: 786628608
  sha256: 7ed3aecb3433182e921deb1b84d9fa1f7000da817e0c7564471378edac7a6c02
  xxh3: 6a2d8db6a34d5fba

- name: siglip2-tokenizer
  role: tokenizer
  repository: google/siglip2-base-patch16-224
  revision: 75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2
  file: tokenizer.model
  licence: Apache-2.0
  bytes: 4241003
  sha256: 61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2
  xxh3: 1c1d105e8f035f8d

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
