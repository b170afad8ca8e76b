"""Scores of the release build on scripted and recorded hands. They run on the host."""
