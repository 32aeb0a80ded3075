# A double-blind battle for two teams. Under fog Umpire works out who sees whom, so give each team
# its own table and its own view: `screen --as ada`, or `serve` for their phones.
name: Thornwick Mill
summary: Double-blind, for two teams. Two columns grope towards a mill full of flour.
briefing: >          # for everybody; each side has its own below
  The last flour in the valley lies in the mill at E5, and both armies are
  hungry. Each turn that you hold it scores 1, and holding it at the end scores 3.
referee_notes: >
  The Poachers, hidden at D7, are already watching the road. Allies
  may confer only by `send`.

season: autumn
start: "08:00"
activation: cards
hours: 10
fog: yes             # needs a map; `hidden` below does not

map:
  size: 10x9
  terrain:           # woods, towns and hills block sight, and cover hides a unit until it fires
    woods: [B4-C5, D7, G5-H6]
    town: [E5]
    hill: [F3, F8]
    road: [E1-E4, E6-E9]

sides:
  # Sides of one team share what they see. They do not share briefings or messages.
  - name: Foot Column
    id: column
    team: South
    player: Ada      # put your own players' names; a message to any of these units is hers
    briefing: March up the road and take the mill. The Horse are somewhere on your right.
    general: {id: marsh, name: General Marsh, at: E1}
    units:
      - {id: grens, name: Grenadiers, quality: elite, at: E2, facing: north}
      - {id: line, name: Fen Regiment, at: D2, facing: north}
      - {id: gun, name: Field Gun, type: artillery, at: F2, facing: north}

  - name: Light Horse
    id: horse
    team: South
    player: Ben
    briefing: Find the enemy, and tell General Marsh. Smoke was seen north of the east wood.
    general: {id: vane, name: Major Vane, ability: good, at: J1}
    units:
      - {id: hussars, name: Hussars, type: cavalry, at: I2, facing: north}
      - {id: scouts, name: Scouts, type: cavalry, size: small, at: J2, facing: north}

  - name: Valley Militia
    id: militia
    team: North
    player: Cleo
    briefing: The mill is yours, but nobody is in it. The Poachers wait in the copse at D7.
    general: {id: reeve, name: The Reeve, at: E9}
    units:
      - {id: band, name: Town Band, at: E8, facing: south}
      - {id: levy, name: Harvest Levy, quality: poor, size: large, at: D9, facing: south}
      # Not seen even from next door, until it fires, fights or is revealed.
      - {id: poachers, name: Poachers, size: small, at: D7, facing: south, hidden: yes}

  - name: Yeomanry
    team: North
    player: Dev
    briefing: Guard the east wood. If the mill is attacked, the Reeve will send for you.
    general: {id: squire, name: Squire Holt, at: H9}
    units:
      - {id: troop, name: Holt's Troop, type: cavalry, at: H8, facing: south}
      - {id: galloper, name: Galloper Gun, type: horse-artillery, at: G8, facing: south}

objectives:          # a team that loses one out of its sight goes on believing that it holds it
  - {id: mill, name: The mill, at: E5, points: 3, each_turn: 1, held_by: militia}

rules:
  couriers: {captured: 1}   # in 6; `umpire rules fog` shows every range and time
