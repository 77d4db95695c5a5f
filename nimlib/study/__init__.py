"""The learner's side: their work, their folder, new editions, progress and the launcher."""
