/** A player of head-to-head Feud. The peers say what Buzzline says, so the same player reads them all. */
import { type Guess, guessesAt } from './guesses.ts';
import { DIALS, type Kind, type Link } from './links.ts';

/** In a terminal's text or a browser's JSON. The order of the groups is the order of `#hear`'s names. */
const CUES = new RegExp(
  [
    /Survey says[^+]*\+(\d+)\D/,
    /(Not on the board\.)/,
    /(No charge)/,
    /(Guess \d+ of|That's \d+ for you)/,
    /Question \d+ of \d(?:[^\n{]*\n|.*?"text":")([^{]+?)(?:","tone|\s(?:\S\[\d+m\s*)?\d+ answers? on the board)/,
    /Room ([A-Z]{4,6})\W/,
    /(Final scores|Time's up)/,
  ]
    .map((cue) => cue.source)
    .join('|'),
  'g',
);
/** More than any cue, in case one is cut in two. */
const LONGEST_CUE = 400;

export class Tally {
  readonly said = { exact: 0, near: 0, wrong: 0 };
  readonly scored = { exact: 0, near: 0, wrong: 0 };
  guesses = 0;
  verdicts = 0;
  characters = 0;
  matches = 0;
  waits: number[] = [];
}

export interface Venue {
  kind: Kind;
  ports: number[];
  scattered?: boolean;
  tally: Tally;
  /** A peer's verdicts are a recording, and have nothing to do with the guess. */
  judged: boolean;
}

/** Anything amiss throws, which ends the run. */
export class Contestant {
  code = '';
  /** Whether the server is waiting for this player's guess. */
  asked = false;
  questions = 0;
  /** Called when the player is seated, is asked for a guess, or has made their last at a question. */
  onTurn = () => {};
  onText?: (text: string) => void;
  readonly #venue: Venue;
  readonly #port: number;
  #link!: Link;
  #owner = false;
  #unread = '';
  #guesses!: Generator<Guess, never>;
  #pending: Guess | null = null;
  #guessedAt = 0;

  constructor(venue: Venue, node = 0) {
    this.#venue = venue;
    this.#port = venue.ports[node % venue.ports.length];
  }

  async join(name: string, code?: string): Promise<void> {
    const [{ kind }, port] = [this.#venue, this.#port];
    const seated = this.turn();
    const lost = (why: string) => {
      throw new Error(`${name} lost their connection: ${why}`);
    };
    this.#owner = code === undefined;
    this.#link = await DIALS[kind]({ port, name, code, hear: (text) => this.#hear(text), lost });
    await seated;
    this.code = this.#link.code ?? this.code;
  }

  turn(): Promise<void> {
    return new Promise((resolve) => {
      this.onTurn = resolve;
    });
  }

  start(): void {
    this.#link.send('/start');
  }

  guess(): void {
    this.asked = false;
    this.#pending = this.#guesses.next().value;
    this.#venue.tally.guesses++;
    this.#guessedAt = performance.now();
    this.#link.send(this.#pending.text);
  }

  #hear(text: string): void {
    this.onText?.(text);
    this.#venue.tally.characters += text.length;
    const heard = this.#unread + text;
    let [read, myTurn] = [0, false];
    for (let cue = CUES.exec(heard); cue; cue = CUES.exec(heard)) {
      const [, points, miss, excuse, turn, question, code, ending] = cue;
      read = CUES.lastIndex;
      if (points || miss || excuse) this.#verdict(excuse ? null : Number(points ?? 0));
      else if (question) this.#read(question);
      else if (code) this.code = code;
      else if (ending) this.#end(ending);
      else if (!this.#pending) this.asked = turn.startsWith('Guess');
      myTurn ||= !this.#pending && Boolean(turn ?? code);
    }
    this.#unread = heard.slice(Math.max(read, heard.length - LONGEST_CUE));
    if (myTurn) this.onTurn();
  }

  #read(question: string): void {
    this.#guesses = guessesAt(question);
    this.questions++;
  }

  /** Null is a guess that was not counted, such as one whose answer an earlier guess had found by luck. */
  #verdict(points: number | null): void {
    const { tally, judged } = this.#venue;
    const guess = this.#pending;
    if (!guess) throw new Error('A verdict came with no guess.');
    if (judged && guess.kind === 'exact' && points !== null && points !== guess.points) {
      throw new Error(`"${guess.text}" scored ${points}, not ${guess.points}.`);
    }
    this.#pending = null;
    tally.verdicts++;
    tally.said[guess.kind]++;
    if (points) tally.scored[guess.kind]++;
    tally.waits.push(performance.now() - this.#guessedAt);
  }

  #end(how: string): void {
    if (how !== 'Final scores') throw new Error('A player ran out of time: the machine is too busy to measure.');
    if (!this.#owner) return;
    this.#venue.tally.matches++;
    this.#link.send('/again');
  }
}
