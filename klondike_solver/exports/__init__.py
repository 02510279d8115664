"""Files for use without Python: the solver for JavaScript and for C, and the web app as a site."""
