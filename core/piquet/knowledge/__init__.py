"""What can be deduced about hidden cards, from an account or from one seat's view."""
