"""Small networks that copy the finder and the classifier. See README.md."""
