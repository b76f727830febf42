"""What each phase does, and how an AppWrapper passes from one to the next."""
