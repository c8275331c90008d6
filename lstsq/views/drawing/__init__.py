"""Shapes, cameras and charts."""
