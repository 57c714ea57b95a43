"""Practice: sittings that ask and grade, and the progress that they leave. Nothing here reads input or prints."""
