"""The only code that knows Streamlit and the network."""
