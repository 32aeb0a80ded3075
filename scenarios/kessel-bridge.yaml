# A battle on hexes, with chits. On a map Umpire works out command range, cohesion, arcs and
# sight, and `map UNIT` shades what a unit can fire at.
name: Kessel Bridge
summary: Chits on hexes. Two advance guards blunder into each other at a river crossing.
briefing: >
  Each army's advance guard has orders to seize the bridge at E4 before the
  other knows that it is there. The river can be crossed only by the bridge and
  by the ford at H4. Hold the bridge when time runs out, and the day is yours.
referee_notes: >
  The Empire's cyclists come on at E7 on turn 2.

season: summer
encounter: yes       # with no `start`, a die on the encounter row sets the hour
activation: chits
hours: 3

map:
  grid: hex          # columns B, D, F and so on stand half a hex to the north
  size: 9x7
  terrain:
    river: [A4-D4, F4, G4, I4]     # A4-D4 is every area from one to the other
    road: [E1-E5, E7]
    town: [E6]
    woods: [B2, C2, G6, H5]
    hill: [G2, C6, B6]
  heights: {C6: 2}   # a hill has height 1 unless it is given another

sides:
  - name: Republic
    general: {id: morel, name: General Morel, command_rating: 4, at: E1}
    brigades:
      - id: line
        name: Line Brigade
        brigadier: {id: duval, name: Colonel Duval, at: D1}
        units:       # on hexes a unit faces north, south, or ne, nw, se or sw
          - {id: 9e, name: 9e de Ligne, at: E2, facing: north}
          - {id: zou, name: Zouaves, quality: elite, at: D2, facing: north}
          - {id: chass, name: Chasseurs, type: cavalry, at: F1, facing: north}
    units:
      - {id: mit, name: Mitrailleuse, type: machine-gun, at: G2, facing: north-west}
      - {id: bty, name: 4e Batterie, type: artillery, at: F2, facing: north}

  - name: Empire
    general: {id: graf, name: Graf Reuss, command_rating: 4, at: E7}
    brigades:
      - id: van
        name: Vanguard
        brigadier: {id: falk, name: Oberst Falk, at: D7}
        units:
          - {id: jag, name: Jäger, quality: elite, size: small, at: E6, facing: south}
          - {id: fus, name: Füsiliere, at: D6, facing: south}
          - {id: uhl, name: Uhlans, type: cavalry, at: F6, facing: south}
          - {id: cyc, name: Cyclists, type: cyclists, at: E7, facing: south, arrives: 2}
    units:
      - {id: hors, name: Horse Battery, type: horse-artillery, at: C6, facing: south-east}

objectives:
  - {id: bridge, name: The bridge, at: E4, points: 1}

rules:
  chits: {apply_events: yes}         # Umpire's own dozen events apply themselves
  terrain:
    river: {impassable: yes}         # the bridge and the ford are areas without it
  unit_types:        # a type of your own; `chit: unit` gives each one a chit
    cyclists: {strength: 3, move: 3, cost: 18, weapon: rifle, chit: unit}
  weapons:
    machine-gun: {range: 5}
