"""Each variant's words: a class called `Words`, in a file named after the variant."""
