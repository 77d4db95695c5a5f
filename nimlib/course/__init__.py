"""The content of the course: its list of lessons, exercises, predictions and practice questions."""
