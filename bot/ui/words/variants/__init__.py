"""Each variant's words: a class called `Words`, in a file that is named as the variant is."""
