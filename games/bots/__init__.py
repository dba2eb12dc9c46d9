"""From one seat's view to actions: bots, standing orders and moves at a deadline. Pure, like the rules."""
