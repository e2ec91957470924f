"""From dialogue acts to a turn: the SPoT sentence planner (Walker, Rambow and Rogati 2001)."""
