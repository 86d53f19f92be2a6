/** A few friends who open a room, play whatever is next with no skill at all, drop, come back, and go home. */
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { games } from '../../server/games/registry.ts';
import { Guest, type Ports } from './guest.ts';

const MOVE_MS = 300;
const LONGEST_ABSENCE_MS = 8000;
/** Between them these buzz, pick, bet, move or guess in every game, and are a mistake to be answered in the rest. */
const MOVES = ',,,,1,2,a,e,s,t,10,all,pass,play,yes,hit,stand,e4,e5,Nf3,banana,water,a 200,A1 A5'.split(',');
const ASIDES = ['/look', '/scores', '/who', '/say good one', '/appeal', '/top', '/stats', '/rules'];

/** Every mode of every game, with short matches and short clocks. */
const SETUPS = games.flatMap((game) =>
  game.modes.map((mode) => {
    const brief = ['rounds=1', 'seconds=2'].filter((option) => option.split('=')[0] in mode.options.shape);
    return { title: `${game.name} mode=${mode.name}`, brief: brief.join(' '), seats: mode.seats };
  }),
);

export class Night {
  readonly nodes: Ports[];
  open = true;
  /** While Redis is away, nobody can give up a place on another node or come back to one. So they wait for this. */
  calm: Promise<unknown> = Promise.resolve();
  drops = 0;
  rejoins = 0;
  /** How many matches a spectator saw end, by room and by mode. */
  readonly endedIn = new Map<string, number>();
  readonly endedOf = new Map(SETUPS.map(({ title }) => [title, 0]));
  #rooms = 0;

  constructor(nodes: Ports[]) {
    this.nodes = nodes;
  }

  /** Returns the way to send everyone home. */
  gather(parties: number): () => Promise<unknown> {
    this.open = true;
    const party = async (number: number) => {
      while (this.open) await meet(this, number, SETUPS[this.#rooms++ % SETUPS.length]);
    };
    const gone = Promise.all(Array.from({ length: parties }, (_, number) => party(number)));
    return () => {
      this.open = false;
      return gone;
    };
  }
}

const oneIn = (chances: number) => randomInt(chances) === 0;
const anyOf = (lines: string[]) => lines[randomInt(lines.length)];

async function meet(night: Night, party: number, { title, brief, seats }: (typeof SETUPS)[number]): Promise<void> {
  const people = Math.min(randomInt(2, 5), seats.max);
  const guests = Array.from({ length: people }, (_, n) => new Guest(`Guest ${party} ${n}`, night.nodes, oneIn(4)));
  const [owner, ...friends] = guests;
  const witness = new Guest(`Witness ${party}`, night.nodes, false);
  for (const guest of [...guests, witness]) await guest.connect();

  const [, code] = await owner.ask(
    `/new ${title} ${brief} pace=${oneIn(4) ? 'normal' : 'fast'}`,
    /Room ([A-Z]{4,6})\b/,
  );
  await witness.ask(`/watch ${code}`, /Room [A-Z]{4}/);
  const late = seats.lateJoin && oneIn(2) ? friends.at(-1) : undefined;
  for (const friend of friends) if (friend !== late) await friend.ask(`/join ${code}`, /Rejoin key/);
  if (people < seats.max) await owner.ask('/bot', /takes a seat/);
  await owner.ask('/start', /\S/);
  await late?.ask(`/join ${code}`, /Rejoin key/);

  await Promise.all(guests.map((guest) => play(night, guest, () => night.open && witness.endings === 0)));
  for (const guest of guests) await night.calm.then(() => guest.quit());
  await witness.see(/(?:the|That) room has closed/);
  await witness.quit();
  night.endedIn.set(code, (night.endedIn.get(code) ?? 0) + witness.endings);
  night.endedOf.set(title, (night.endedOf.get(title) ?? 0) + witness.endings);
}

async function play(night: Night, guest: Guest, goesOn: () => boolean): Promise<void> {
  while (await sleep(randomInt(MOVE_MS, 2 * MOVE_MS)).then(goesOn)) {
    guest.type(anyOf(oneIn(30) ? ASIDES : MOVES));
    if (!oneIn(60)) continue;
    guest.drop();
    night.drops++;
    await sleep(randomInt(LONGEST_ABSENCE_MS));
    await night.calm;
    await guest.connect();
    night.rejoins++;
  }
}
