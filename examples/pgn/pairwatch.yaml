system: swiss
rounds: 4
