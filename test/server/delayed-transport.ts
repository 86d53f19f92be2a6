// A boundary such as another machine would make: everything passes through JSON, in order, after a seeded random delay.
import { Random } from '../../server/rounds/random.ts';

const LONGEST_DELAY_IN_TURNS = 3;
const throughJson = (value) => JSON.parse(JSON.stringify([value]))[0];

export class DelayedTransport {
  inFlight = 0;
  #random = new Random({ seed: '7'.repeat(64), drawn: 0 });
  #lanes = { toRooms: [], toSessions: [] };

  constructor(core) {
    core.reroute({ rooms: this.#toRooms(core.directory), sessions: this.#toSessions(core.sessions) });
  }

  #toRooms(rooms) {
    const ask =
      (method) =>
      (...given) =>
        new Promise((resolve, reject) =>
          this.#carry('toRooms', given, (sent) => {
            const answer = rooms[method](...sent);
            if (!answer) return resolve();
            this.inFlight++;
            answer.then((value) => this.#carry('toSessions', value, resolve), reject).finally(() => this.inFlight--);
          }),
        );
    return new Proxy({}, { get: (_, method) => ask(method) });
  }

  #toSessions(sessions) {
    return {
      ...sessions,
      deliver: (...given) => this.#carry('toSessions', given, (sent) => sessions.deliver(...sent)),
    };
  }

  #carry(name, value, arrive) {
    const lane = this.#lanes[name];
    this.inFlight++;
    lane.push({ sent: throughJson(value), arrive, turns: this.#random.between(0, LONGEST_DELAY_IN_TURNS) });
    if (lane.length === 1) setImmediate(() => this.#turn(lane));
  }

  /** A parcel that is due still waits for those before it. */
  #turn(lane) {
    for (const parcel of lane) parcel.turns--;
    while (lane[0]?.turns < 0) {
      const [{ sent, arrive }] = lane;
      arrive(sent);
      lane.shift();
      this.inFlight--;
    }
    if (lane.length > 0) setImmediate(() => this.#turn(lane));
  }
}
