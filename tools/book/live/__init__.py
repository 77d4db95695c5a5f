"""The book's live widgets: the lessons' own Python, run by Pyodide in a worker."""
