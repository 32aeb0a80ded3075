# Handfuls of dice with saves, a break test and command rolls.
# Infantry's numbers follow the author of the chit rules. All the rest are ours.
unit_types:
  infantry: {fire_dice: 3, melee_dice: 6, save: 4}
  cavalry: {fire_dice: 1, melee_dice: 7, save: 4}
  machine-gun: {fire_dice: 4, melee_dice: 2, save: 5}
  artillery: {fire_dice: 2, melee_dice: 1, save: 5}
  horse-artillery: {fire_dice: 2, melee_dice: 1, save: 5}
  transport: {melee_dice: 0, save: 6}
  commander: {melee_dice: 1, save: 3, stats: {rating: 8}}   # give any commander his own `stats`
weapons:                        # guns keep their +2 for a target in sight, so that is 4+ too
  rifle: &small-arm {hits_on: 4, modifiers: {not_moved: 0}}
  musket: *small-arm
  carbine: *small-arm
  machine-gun: {hits_on: 4}
  field: &gun {hits_on: 6}
  heavy: *gun
  medium: *gun
  mountain: *gun
melee: {hits_on: 4}

markers:
  wavering: {fire: -1, melee: -1, lasts: 2 turns}
  urged: {move: +1, lasts: use}
  halted: {forbids: [move], lasts: turn}

tables:
  break:
    dice: 2d6
    modifiers: {elite: +1, poor: -1, general: +1, cover: +1, losses: -1, wavering: -1, flanked: -2}
    due: [half-strength, lost-melee]
    results:
      2 or less: {text: Breaks, then: {destroy: yes}}
      3-4: {text: Falls back in disorder, then: [{retreat: yes}, {mark: wavering}]}
      5-6: {text: Wavers, then: {mark: wavering}}
      7+: Holds
  command:                      # `test command COMMANDER`, before he gives an order
    dice: 2d6
    against: rating
    modifiers: {night: +2, exhausted: +1, distant: +1}
    natural:
      12: {text: The order is garbled, then: {activations: -1}}
    results:
      -4 or less: {text: Obeyed with a will, then: {mark: urged, who: chosen}}
      -3 to 0: Obeyed
      1+: {text: Not obeyed, then: {mark: halted, who: chosen}}
