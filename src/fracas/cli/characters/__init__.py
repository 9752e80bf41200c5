"""The commands on characters outside a fight: `sheet`, `check` and `ledger`."""
