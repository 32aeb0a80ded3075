# A club's own game, in data alone: pools of dice with saves, a bag with stop chits, a break test,
# objectives and four players. Change the players' names to those at your table.
name: Tanner's Cross
summary: A bag, pools and saves, for four players. A scramble for the harvest.
briefing: >
  The harvest is in, and both armies are hungry. Hold the granary to score each
  turn, and the mill and the fold to score at the end.

season: autumn
start: "15:00"
hours: 2                       # four turns of 30 minutes
activation: bag                # a token for each unit; its side picks who uses it
house_rules: pools-and-saves   # a pack: pools, saves, and the `break` and `command` tables

map:
  grid: square
  size: 7x5
  terrain:
    town: [B3, D3]
    hill: [F3]
    road: [D1-D2, D4-D5]
    woods: [A2, G4]

objectives:                    # each belongs to the last side to stand there alone
  - {name: Granary, at: D3, each_turn: 1}   # banked as each turn ends
  - {name: Mill, at: B3, points: 2}         # counts for whoever holds it now
  - {name: Fold, at: F3, points: 2}

sides:
  - name: Valley
    general: {id: reeve, name: Reeve Maddock, at: D1}
    brigades:
      - id: militia
        name: Militia
        player: Ada
        # `test command lusk` rolls against his rating. The pack gives 8 to whoever has none.
        brigadier: {id: lusk, name: Miller Lusk, stats: {rating: 7}}
        units:
          - {id: tan, name: Tanners, weapon: musket, at: D1, facing: north}
          - {id: reap, name: Reapers, weapon: musket, quality: poor, at: B1, facing: north}
      - id: gentry
        name: Gentry
        player: Ben
        brigadier: {id: dray, name: Squire Dray}
        units:                 # a unit's own numbers win over its type's
          - {id: keep, name: Gamekeepers, size: small, fire_dice: 4, at: E1, facing: north}
          - {id: hunt, name: The Hunt, type: cavalry, at: G1, facing: north}

  - name: Margrave
    general: {id: orsk, name: Colonel Orsk, at: D5}
    brigades:
      - id: escort
        name: Escort
        player: Cleo
        brigadier: {id: behr, name: Captain Behr, stats: {rating: 9}}
        units:
          - {id: gren, name: Grenadiers, weapon: musket, save: 3, at: D5, facing: south}
          - {id: levy, name: Levy, weapon: musket, quality: poor, at: F5, facing: south}
      - id: foragers
        name: Foragers
        player: Dev
        brigadier: {id: sabo, name: Cornet Sabo, stats: {rating: 7}}
        units:
          - {id: pand, name: Pandours, size: small, at: C5, facing: south}
          - {id: hus, name: Hussars, type: cavalry, at: A5, facing: south}

markers:
  drunk: {fire: -1, melee: +1, lasts: 2 turns}
  dusty: {max_range: 1, lasts: turn}
  broken: {melee: -1}          # Umpire sets this one: see the break point, below

events:                        # one event chit goes into the bag for each hour
  - name: The cider is found
    text: The last unit to move shoots worse and fights better for two turns.
    then: {mark: drunk, who: last-to-move}
  - name: Chaff on the wind
    text: Nobody shoots beyond the next area for the rest of this turn.
    then: {mark: dusty, who: everyone}
  - name: Rumour of defeat
    text: One unit, picked by chance, takes a break test.
    then: {test: break, who: random}

tables:
  break:                       # only what differs from the pack's table
    modifiers: {drunk: +1, broken: -2}   # named after markers, so they apply themselves

rules:
  chits: {stop_chits: 3}       # the third ends the turn, whoever has yet to act
  brigade_breaks_at_one_in: 2  # the break point: a brigade that loses half is marked `broken`
