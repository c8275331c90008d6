import streamlit as st

import lstsq

st.title("A line through three points")
s = lstsq.explorer([[1, 0], [1, 1], [1, 2]], [6, 0, 0])
st.metric("Distance from b to the plane", f"{s.residual_norm:.3f}")
