# Brigandine to the letter: every two-handed weapon, and opposed rolls that explode.
two_handed: [greatsword, two-handed sword, pollaxe, halberd, pike, bow, longbow, crossbow, arquebus,
             longsword, staff, quarterstaff, Dane axe, maul, flail, pole arm, billhook, guisarme]
two_handed_by_the_book: none
skills:
  opposed_explodes: yes
  opposed_bonus_in_steps: yes   # +1 turns a d6 into a d7
