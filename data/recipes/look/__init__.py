"""The recipes of the models that judge the look of a whole frame."""
