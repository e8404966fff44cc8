"""Games and payments carried between two games folders, as a phone's and a computer's."""
