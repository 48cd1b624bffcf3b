system: swiss
rounds: 4
top_cut: 4
games_per_tie: 2
third_place: yes
