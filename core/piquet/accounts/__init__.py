"""The referee of a deal that is half remembered or irregular, which is given as an `Account`."""
