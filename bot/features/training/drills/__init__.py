"""Sets the drills' questions and marks the answers, with the solver. It runs in the worker."""
