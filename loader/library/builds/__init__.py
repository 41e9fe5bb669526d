"""Computes and stores a build's links, models and neighbours, reusing those of the build before."""
