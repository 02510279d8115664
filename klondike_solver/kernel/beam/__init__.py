"""The search for short wins: breadth first, keeping only the most promising nodes."""
