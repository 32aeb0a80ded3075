"""A party's fights: foes, initiative, blows, wounds and morale."""
