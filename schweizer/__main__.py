from schweizer.cli import run

run()
