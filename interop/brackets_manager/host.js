// The real library behind a pipe: one JSON request a line in, one JSON answer a line out.
const readline = require("node:readline");
const { BracketsManager } = require("brackets-manager");
const { InMemoryDatabase } = require("brackets-memory-db");

const READY = 2;
const RUNNING = 3;

async function opened(data) {
  const manager = new BracketsManager(new InMemoryDatabase());
  if (data) await manager.import(data);
  return manager;
}

// Some ties are forfeited, and a series is entered game by game.
async function enter(manager, match, luck) {
  const [winner, loser] = luck % 2 ? ["opponent1", "opponent2"] : ["opponent2", "opponent1"];
  const won = (score) => ({ [winner]: { score, result: "win" }, [loser]: { score: 1 } });
  if (luck % 7 === 0) return manager.update.match({ id: match.id, [loser]: { forfeit: true } });
  if (!match.child_count) return manager.update.match({ id: match.id, ...won(3) });
  for (let number = 1; number <= (match.child_count + 1) / 2; number++) {
    await manager.update.matchGame({ parent_id: match.id, number, ...won(2) });
  }
}

const requests = {
  async create({ names, settings }) {
    const manager = await opened();
    const stage = { tournamentId: 0, name: "Cup", type: "single_elimination" };
    await manager.create.stage({ ...stage, seeding: names, settings });
    return manager.export();
  },

  // Play the earliest round that is ready. The third-place match goes with the final.
  async play({ data, luck }) {
    const manager = await opened(data);
    const rounds = new Map(data.round.map((round) => [round.id, round]));
    const names = new Map(data.participant.map((each) => [each.id, each.name]));
    const last = Math.max(...data.round.map((round) => round.number));
    const numberOf = (match) =>
      match.group_id === data.group[0].id ? rounds.get(match.round_id).number : last;
    const ready = data.match.filter((match) => [READY, RUNNING].includes(match.status));
    const first = Math.min(...ready.map(numberOf));
    const pairs = [];
    for (const match of ready.filter((match) => numberOf(match) === first)) {
      pairs.push([names.get(match.opponent1.id), names.get(match.opponent2.id)]);
      await enter(manager, match, luck + match.id);
    }
    return { data: await manager.export(), pairs };
  },

  async standings({ data }) {
    return (await opened(data)).get.finalStandings(data.stage[0].id);
  },

  // Draw the stage again from the seeding and the settings that the file states.
  async redraw({ data }) {
    const seeding = await (await opened(data)).get.seeding(data.stage[0].id);
    const names = seeding.map((slot) => slot && data.participant.find((p) => p.id === slot.id).name);
    return requests.create({ names, settings: data.stage[0].settings });
  },
};

(async () => {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const answer = await requests[request.to](request).then(
      (value) => ({ value }),
      (error) => ({ error: error.stack }),
    );
    console.log(JSON.stringify(answer));
  }
})();
