# A battle with activation cards, on squares, over two days.
# Only names are required: take out any other line and a default stands in for it.
# `umpire check FILE` lists every fault, or shows what the file will give you.
name: Sandhill Wells
summary: Cards on squares, over two days. A column and its machine gun race for water.
briefing: >
  The Column has one day's water, and the only wells for forty miles lie in the
  village at E7. The Hillmen hold it, and have sent for help. Whoever holds
  the village at the second nightfall has won.
referee_notes: >     # never shown to the players
  The Hillmen's cousins ride in on turn 4.

season: winter       # winter, spring, summer or autumn: it sets the day's turns
encounter: no        # an encounter battle tends to start later
activation: cards    # cards, chits, or none for your own turn sequence
days: 2              # leave this out to play until both sides are exhausted

map:                 # leave this out, with every `at`, to play without a map
  grid: square       # or hex
  size: 8x8          # columns by rows; A1 is the south-west corner
  terrain:           # hill, woods, town, fortification, river or road
    hill: [D2, G5]
    woods: [B5, C5]
    town: [E7]
    fortification: [E6]

sides:
  - name: Column
    # A good general turns better cards, and a poor one worse.
    general: {id: orde, name: Colonel Orde, ability: good, at: D1}
    units:
      # An id is what you type. Types: infantry, cavalry, machine-gun, artillery,
      # horse-artillery, transport. Quality: elite, average, poor.
      - {id: mg, name: Maxim Gun, type: machine-gun, at: D2, facing: north}
      - {id: rifles, name: Border Rifles, quality: elite, at: C2, facing: north}
      - {id: marines, name: Marines, at: E2, facing: north}
      - {id: lancers, name: Lancers, type: cavalry, at: G2, facing: north}
      - {id: gun, name: Screw Gun, type: artillery, weapon: mountain, at: E1, facing: north}

  - name: Hillmen
    general: {id: chief, name: The Old Chief, at: E7}
    units:
      - {id: riders, name: Valley Riders, type: cavalry, at: E5, facing: south}
      - {id: spears, name: Thorn Spears, weapon: musket, at: C5, facing: south}
      - {id: guard, name: Well Guard, quality: elite, at: E6, facing: south}
      # Size changes strength and cost: tiny, small, standard or large.
      - {id: levy, name: Village Levy, quality: poor, size: large, at: G5, facing: south}
      # A reinforcement is a secret from the players until its turn comes.
      - {id: cousins, name: The Cousins, type: cavalry, at: A8, facing: south, arrives: 4}

objectives:          # each belongs to the side whose troops last stood there
  - {id: wells, name: The wells, at: E7, points: 1, held_by: Hillmen}

rules:               # house rules need only what they change; `umpire rules` shows those in force
  chits: {apply_events: yes}   # if you change to chits, Umpire's own events apply themselves
#  weapons:
#    machine-gun: {range: 5, max_hits: 1}
