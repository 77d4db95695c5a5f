"""The checker: running an answer, finding the smallest failing case, and the feedback."""
