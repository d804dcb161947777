"""Pure decisions on values handed in."""
