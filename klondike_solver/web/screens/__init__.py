"""The screens of the web app. Each takes a tap, and gives the whole of what to show next."""
