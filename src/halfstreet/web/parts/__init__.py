"""The parts of the lab's pages. Each is a function from the state to HTML, and runs in a worker."""

# By name: `module:function` in this package.
PARTS = {
    "game": "game:frame",
    "answer": "game:answer",
    "file": "downloads:file",
    "in-between": "wagers:in_between_frame",
    "hi-lo": "wagers:hi_lo_frame",
    "in-between-advice": "wagers:in_between_advice",
    "hi-lo-advice": "wagers:hi_lo_advice",
    "play": "play:frame",
    "play-answer": "play:answer",
    "play-report": "play:report",
    "drill": "drill:frame",
    "drill-answer": "drill:answer",
}
