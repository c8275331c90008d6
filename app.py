"""Least Squares Explorer. Start it with `streamlit run app.py`."""

import streamlit as st

from lstsq.web.streamlit import server, shell


def main() -> None:
    st.set_page_config(layout="wide")
    shell.run(st.navigation(shell.scripts(), position="hidden"))


app = st.App(main, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan)
