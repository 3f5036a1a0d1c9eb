"""The parts that messages and forms are built from."""
