"""One module for each family of commands. Each holds a Typer `app`, and imports the library only when it runs."""
