"""The learner's working folder: filling it, reading it, and opening JupyterLab there."""
