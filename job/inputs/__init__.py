"""Which of the files count, and the questions that they raise."""
