"""What lasts between fights: a character's history, harm carried over and the ledger's rolls."""
