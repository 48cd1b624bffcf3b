system: swiss
rounds: 5
