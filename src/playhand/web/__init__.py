"""The workbench: forms in, and the same tasks and views as on the command line."""
