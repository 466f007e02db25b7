"""How a file is changed: its store, the splices, and what every edit must pass."""
