"""Between fights: chapters, gear and the workshop."""
