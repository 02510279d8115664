"""The searches, in plain Python that is translated to machine code. `api.py` is the way in."""
