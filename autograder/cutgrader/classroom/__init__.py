"""The workflows: one file for each command, and the few steps that commands share."""
