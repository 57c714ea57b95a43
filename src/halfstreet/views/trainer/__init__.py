"""The trainer's pages: prompts, feedback and reports."""
