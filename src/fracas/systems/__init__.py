"""The games. Each registers itself through the `fracas.systems` entry point."""
