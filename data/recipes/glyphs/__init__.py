"""The recipe for glyph_crops.onnx. See README.md."""
