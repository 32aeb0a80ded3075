# An expedition overland, in rounds of six hours. `travel 1d` is three rounds of marching and one
# of sleep; `travel --terrain forest` changes the country, and `camp` sleeps until dawn.
name: Over Wolf Pass
summary: An expedition overland. Eighty miles, four days of food, and snow on the way.
briefing: >
  The fever in Highmere will not wait, and you carry the only medicine. The town
  is eighty miles off: twenty of open road, twenty of forest, then hills and
  the pass itself. You have food for four days, and the road will take longer.
referee_notes: >
  `status` shows the miles made on course. At 20, `travel --terrain forest`; at
  40, hills, which count as mountains after the snow; at 80, `end`.

season: autumn         # with no `start`, an expedition sets out at dawn

party:
  place: outdoors
  terrain: open        # open, forest, hills, mountains, marsh or desert
  rations: 64
  supplies: {torch: 4, lantern: 1, oil: 3}
  members:             # the slowest half-move sets the pace
    - {name: Anka, half_move: 6, hits: 3, aim: d8, firing: 2, skills: [tracking, climbing],
       gear: [bow, rope]}
    - {name: Brother Ives, id: ives, half_move: 5, hits: 2, atk: d4, skills: [healing]}
    - {name: Dunstan, half_move: 5, hits: 4, atk: d8, attack: heavy, defence: medium,
       gear: [axe]}
    - {name: Pip, half_move: 6, hits: 2, atk: d5, skills: [cooking]}

foes:                  # 2LF attacks as two men of light foot; 1MF takes one hit
  wolf: {attack: 2LF, defence: 1LF, iq: d8, firing: 0, morale: 7, sees_in_dark: yes}
  toll-man: {attack: 1MF, defence: 1MF, morale: 8}

encounters:            # `where` keeps an entry to some kinds of country
  - {name: A pedlar, where: [open], text: He has 8 rations to sell.}
  - {name: Toll men, foe: toll-man, number: 1d4+1, where: [open, forest]}
  - {name: Charcoal burners, where: [forest], text: They know the way.}
  - {name: Wolves, foe: wolf, number: 2d4, where: [forest, hills, mountains]}
  - {name: A rockfall, where: [hills, mountains], text: "Clearing it is cumulative, rating 8."}
  - {name: A lame pilgrim, text: Taking him along slows the party to a half-move of 3.}

deadlines:
  - {name: Snow falls on the high ground, at: day 4 dusk, secret: yes}
  - {name: The fever reaches its height in Highmere, after: 7d}

rules:
  hunting: {chance: 3}   # chances in six; game is plentiful before the snow
