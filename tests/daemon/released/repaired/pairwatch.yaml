system: swiss
rounds: 5
withdrawn: Curlew
