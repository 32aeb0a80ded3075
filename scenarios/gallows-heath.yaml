# A battle with a chit cup, twelve units a side and no map: the figures on the table are the
# only positions, and Umpire reminds you what to measure.
name: Gallows Heath
summary: Chits and brigades, twelve units a side, no map. Pike and shot until the light goes.
briefing: >
  The King's army stands across the road to the capital, with the better horse.
  The League has the heavier guns and a brigade still on the march. Neither can
  afford to wait for morning: the side that has lost fewer points at the end
  holds the road.
referee_notes: >
  The League's Reserve comes on at its own table edge on turn 3.

season: autumn
start: "14:00"       # a fixed start; leave it out and a die decides
activation: chits
hours: 3             # six turns of 30 minutes, and one event chit for each hour
variable_end: yes    # from the last planned turn on, a die may end the battle

sides:
  - name: Crown
    # The command rating is the activations that a side gets each turn.
    general: {id: duke, name: Duke of Ayle, command_rating: 6, command_range: 2}
    brigades:        # each brigade, brigadier, battalion and squadron has a chit
      - id: foot
        name: King's Foot
        brigadier: {id: ashby, name: Sir Ralph Ashby}
        units:
          - {id: c1, name: Royal Guard, weapon: musket, quality: elite, size: large}
          - {id: c2, name: Ashby's Foot, weapon: musket}
          - {id: c3, name: Tinners, weapon: musket}
          - {id: c4, name: Marcher Levy, weapon: musket, quality: poor}
      - id: right
        name: Right Wing
        brigadier: {id: prince, name: Prince Casimir, command_range: 3}
        units:
          - {id: c5, name: Prince's Horse, type: cavalry, quality: elite}
          - {id: c6, name: Queen's Horse, type: cavalry}
          - {id: c7, name: Gentlemen, type: cavalry, size: small}
      - id: left
        name: Left Wing
        brigadier: {id: vane, name: Lord Vane}
        units:
          - {id: c8, name: Vane's Horse, type: cavalry}
          - {id: c9, name: Dragoons, weapon: musket, size: small}
    units:           # guns need no brigade: they all answer the artillery chit
      - {id: c10, name: Sakers, type: artillery}
      - {id: c11, name: Minions, type: artillery, weapon: mountain}
      - {id: c12, name: Gallopers, type: horse-artillery}

  - name: League
    general: {id: marshal, name: Marshal Thorne, command_rating: 5}
    brigades:
      - id: city
        name: City Brigade
        brigadier: {id: pell, name: Alderman Pell}
        units:
          - {id: l1, name: Red Band, weapon: musket, size: large}
          - {id: l2, name: Blue Band, weapon: musket}
          - {id: l3, name: Green Band, weapon: musket}
          - {id: l4, name: Apprentices, weapon: musket, quality: poor}
      - id: horse
        name: Eastern Horse
        brigadier: {id: crane, name: Colonel Crane}
        units:
          - {id: l5, name: Crane's Horse, type: cavalry, quality: elite}
          - {id: l6, name: Fen Horse, type: cavalry}
          - {id: l7, name: Cuirassiers, type: cavalry}
      - id: reserve
        name: Reserve
        brigadier: {id: holt, name: Colonel Holt}
        arrives: 3   # the whole brigade; its chits enter the cup on that turn
        units:
          - {id: l8, name: Holt's Foot, weapon: musket}
          - {id: l9, name: Weavers, weapon: musket}
          - {id: l10, name: Firelocks, weapon: musket, quality: elite, size: tiny}
    units:
      - {id: l11, name: Culverins, type: artillery, weapon: heavy}
      - {id: l12, name: Demi-cannon, type: artillery, weapon: medium}

markers:
  damp-match: {fire: -1, lasts: turn}
  plundering: {forbids: [act], lasts: turn}
  heartened: {melee: +1, lasts: use}

events:              # leave these out for Umpire's own dozen
  - name: Damp match
    text: Muskets fire at -1 for the rest of this turn.
    then: {mark: damp-match, who: everyone, only: musket}
  - name: After the baggage
    text: The last squadron to move rides off to plunder, and does no more this turn.
    then: {mark: plundering, who: last-to-move, only: cavalry}
  - name: A psalm goes up
    text: The League restores one point to a battalion.
    then: {regain: 1, who: chosen, of: League, only: infantry}
  - name: The King is seen
    text: The Crown adds 1 to its next close combat.
    then: {mark: heartened, who: Crown}
  - name: Powder cart explodes
    text: The last battery to fire loses one point.
    then: {lose: 1, who: last-to-fire, only: [artillery, horse-artillery]}

rules:
  chits: {apply_events: yes}
