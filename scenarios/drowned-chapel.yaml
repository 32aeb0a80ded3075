# An expedition underground. Umpire keeps the clock, the lights, the food and the fatigue; the
# rooms and the blows are yours.
name: The Drowned Chapel
summary: An expedition underground. Fetch a bell from a sea cave before the tide returns.
briefing: >
  At the lowest tide of the year the old chapel under the cliff stands dry. The
  abbess will pay well for its silver bell. The fishermen say that you have until
  the afternoon, and they will not come in after you.
referee_notes: >     # never shown to the players
  Eight rooms lie on the way to the belfry. The vestry door is stuck, the crypt
  gate is locked, the belfry door must be broken and the bell rope is trapped.

season: spring
start: "09:00"

party:
  place: underground   # or outdoors
  rations: 12          # one ration is one meal for one person, so four a day each
  supplies: {torch: 5, candle: 2, lantern: 1, oil: 1, glowstone: 1}
  auto_light: no       # yes: the next light is lit as the last goes out
  members:
    - name: Mira
      half_move: 5
      atk: d6          # her die for forcing doors and other opposed rolls
      attack: light    # heavy, medium or light; the weary drop one
      defence: light
      skills: [climbing, locks, traps]
      gear: [lockpicks, rope]
      holding: [dagger]
    - name: Osric      # a two-handed weapon leaves him no hand for a light
      half_move: 3
      atk: d8
      attack: heavy
      defence: heavy
      holding: [pollaxe]
    - name: Wen
      attack: medium
      defence: medium
      skills: [swimming]
      gear: [axe]
      light: torch     # already lit when the game begins

encounters:            # rolled on when an encounter check comes up
  - {name: Giant crabs, number: 1d4, text: They want the rations.}
  - {name: Smugglers, number: 1d3+1, text: "Wet, frightened and armed."}
  - {name: A drowned monk, text: He asks what hour it is.}
  - {name: A surge of water, text: Whoever holds a flame checks against a rating of 1.}

doors:                 # these save typing `--rating`; any other name makes a new door
  - {name: the vestry door, rating: 4}
  - {name: the crypt gate, metal: yes, rating: 10, lock: 2}
  - {name: the belfry door, rating: 6}
traps:
  - {name: the bell rope, rating: 2}

deadlines:             # `at` a time, or `after` a span; the clock stops at each
  - {name: The tide turns, at: "12:00"}
  - {name: The sea closes the entrance, at: "14:20", secret: yes}

rules:                 # only what differs from the defaults
  lights:
    glowstone: {burns: permanent, radius: 5}
