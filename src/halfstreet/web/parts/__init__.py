"""The parts of the lab's pages. Each is a function from the state to HTML, and runs in a worker."""
