"""Least Squares Explorer. Start it with `streamlit run app.py`."""

import streamlit as st

from lstsq.web import server, shell


def main() -> None:
    shell.navigation().run()


server.skip_component_search()
app = st.App(main, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan)
