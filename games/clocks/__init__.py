"""What happens as time passes: time-outs, holidays, votes to pause, and outages of the site."""
