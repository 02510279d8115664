"""The searches, in plain Python that is translated to machine code. `door.py` is the way in."""
