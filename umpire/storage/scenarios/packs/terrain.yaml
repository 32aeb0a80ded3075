# Rivers and woods hamper whoever fights from them.
# Borrowed from other editions of The Portable Wargame.
terrain:
  river: {forbids: [fire], melee: -1}
  woods: {max_range: 1}
