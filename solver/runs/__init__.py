"""Long work: cases, workers, progress, and folders that a run resumes from."""
