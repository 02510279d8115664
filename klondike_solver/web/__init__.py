"""The web app. `screens/` decides all that it shows, and the scripts in `static/` only show it."""
