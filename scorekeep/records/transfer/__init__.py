"""Games and records carried between two games folders, as a phone's and a computer's."""
