"""The table as a picture. It is drawn for a tap, so all that can be kept between taps is."""
