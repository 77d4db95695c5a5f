"""The teacher's side: the lecture, worksheets, class lists and marking."""
