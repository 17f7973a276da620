"""From values to text: a record in its written form, and a table as a board or a picture."""
