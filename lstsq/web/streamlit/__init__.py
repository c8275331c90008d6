"""Streamlit as the host: `explorer` for any script, and what our own server adds."""
