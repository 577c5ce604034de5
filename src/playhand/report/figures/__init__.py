"""Figures, drawn once for screen and print. They read in greyscale and to colour-blind eyes."""
