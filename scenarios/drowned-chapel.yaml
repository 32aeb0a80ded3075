# An expedition underground. `enter` takes the party from room to room, and `initiative` begins a
# fight. Umpire keeps the clock, the lights, the food, the fatigue and the hits.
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
      atk: d6          # her die for blows, and for forcing doors
      attack: light    # heavy, medium or light; the weary drop one
      defence: light
      hits: 3          # or write it as the rule book does: `defence: 3LF`
      skills: [climbing, locks, traps]
      gear: [lockpicks, rope]
      holding: [dagger]
    - name: Osric      # a two-handed weapon leaves him no hand for a light
      half_move: 3
      atk: d8
      attack: heavy
      defence: heavy
      hits: 4
      holding: [pollaxe]
    - name: Wen
      attack: medium
      defence: medium
      hits: 3
      skills: [swimming]
      gear: [axe]
      light: torch     # already lit when the game begins

rooms:                 # `text` is read out, and `notes` are the referee's
  - name: The Sea Door
    text: Steps green with weed go down under a carved arch. The tide mark is above your heads.
    notes: Fresh boot prints lead in, and none lead out.
  - name: The Porch
    text: Stone benches face each other across a floor of wet sand.
    notes: A flask of oil is hidden under the left bench (`add supply oil`).
  - name: The Nave
    text: Rotten pews lie heaped against one wall, and something clicks beneath them.
    notes: Two crabs nest here (`add foe giant crab 2`). A thrown ration draws them off.
  - name: The Vestry
    text: Kegs stand on the vestment chest, well above the wet.
    notes: The door is stuck. Four smugglers wait for dark (`add foe smuggler 4`).
  - name: The Cloister
    text: Three sides of a walk surround a black pool that rises and falls.
    notes: The pool joins the sea. A swimmer can get out this way at any tide, at a rating of 3.
  - name: The Crypt
    text: Twelve niches, and eleven sleepers.
    notes: The gate is locked. The twelfth is the drowned monk, who fights only if he is lied to.
  - name: The Bell Stair
    text: A stair winds up inside the rock. For the first time the walls are dry.
    notes: A turn of it has fallen. Climbing is at a rating of 2, and a fall costs 1 hit.
  - name: The Belfry
    text: Daylight falls through a crack on a bell no bigger than a bucket.
    notes: The door must be broken. The rope brings down the beam, for 2 hits.

foes:                  # 2MF attacks as two men of medium foot; 2HF takes two hits
  giant-crab: {attack: 2MF, defence: 2HF, iq: d4, firing: 0, morale: 6, sees_in_dark: yes}
  smuggler: {attack: 1MF, defence: 1LF, morale: 8}
  drowned-monk: {attack: 2HF, defence: 4MF/2, iq: d3, firing: 0, morale: 2, sees_in_dark: yes}

encounters:            # rolled on when an encounter check comes up
  - {name: Giant crabs, foe: giant-crab, number: 1d4, text: They want the rations.}
  - {name: Smugglers, foe: smuggler, number: 1d3+1, text: "Wet, frightened and armed."}
  - {name: A drowned monk, foe: drowned-monk, text: He asks what hour it is.}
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
