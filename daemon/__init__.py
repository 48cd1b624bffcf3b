"""The watched folder, and the job that the one-shot commands share with it."""
