/** What a room keeps of its finished matches: the last one's scores, the evening's, and a host's marks and results. */
import { randomBytes } from 'node:crypto';
import type { PackChoice } from '../../protocol/questions/deal.ts';
import { Refusal } from '../../protocol/refusal.ts';
import type { ResultView } from '../../protocol/results.ts';
import { fold } from '../../protocol/text.ts';
import { type Message, text } from '../../protocol/wire/messages.ts';
import { FORGOTTEN } from '../../protocol/writes.ts';
import { addToEvening, eveningScores, reviseEvening } from './evening.ts';
import { announceResult, placingsIn, verdictOn } from './final-scores.ts';
import type { LiveMatch } from './live-match.ts';
import { type Markbook, resultIn, reviewWinners, standingsIn } from './markbook.ts';
import type { RoomParts } from './parts.ts';
import { markbookOf, resultsLink } from './results.ts';
import type { Member, RoomState } from './state.ts';

const NOT_SAVED = "This result is not saved yet: the server's disk is full or failing. I will keep trying.";
/** Every checkpoint writes the markbooks, so the oldest are closed once they have more lines than this between them. */
const MOST_LINES_KEPT = 50_000;

type OutcomeFields = 'openedAt' | 'lastMatch' | 'evening' | 'resultsToken' | 'formerHost' | 'markbooks' | 'turnedTo';

export class Outcomes {
  readonly #state: Pick<RoomState, OutcomeFields>;
  readonly #room: RoomParts;

  constructor(state: Pick<RoomState, OutcomeFields>, room: RoomParts) {
    this.#state = state;
    this.#room = room;
  }

  /** Those that are still open to the host, oldest first, and last that of the match in play. */
  markbooks(live: LiveMatch | null): Markbook[] {
    return [...this.#state.markbooks, ...(live ? [this.#bookOf(live)] : [])];
  }

  turnTo(ref: string | null): void {
    this.#state.turnedTo = ref;
  }

  clearLastMatch(): void {
    this.#state.lastMatch = null;
  }

  /** A new host reads only what is answered under them, so the room's results start afresh. */
  noteHost({ role, key }: Member): void {
    const state = this.#state;
    if (role !== 'host') state.formerHost = key;
    else if ((state.formerHost ?? key) !== key) {
      state.openedAt = Math.max(this.#room.services.clock.date(), state.openedAt + 1);
      Object.assign(state, { resultsToken: null, markbooks: [] });
    }
    if (role === 'host') state.formerHost = null;
  }

  resultsLink({ key }: Member, view?: ResultView): Message {
    if ((this.#state.formerHost ?? key) !== key)
      throw new Refusal("This room's results are for the one who hosted it.");
    this.#state.resultsToken ??= randomBytes(16).toString('base64url');
    return resultsLink(this.#room, this.#state.resultsToken, view);
  }

  /** Stores a match that has ended, and announces it. */
  record(live: LiveMatch, playedOut: boolean, { pack, key }: PackChoice): void {
    const { code, members, audience, services } = this.#room;
    const { evening, markbooks } = this.#state;
    const standings = live.settle();
    const book = { ...this.#bookOf(live), playedOut, inEvening: playedOut };
    if (key) book.match.pack = pack;
    services.custody.write(code, { type: 'result', result: resultIn(book) });
    services.log.info({ room: code, match: live.state.id, players: standings.length }, 'match finished');
    this.#state.lastMatch = announceResult(this.#room, live, book, standings);
    if (playedOut) addToEvening(evening, standings);
    if (members.host) markbooks.push(book);
    while (
      markbooks.length > 1 &&
      markbooks.reduce((sum, { ledger }) => sum + ledger.lines.length, 0) > MOST_LINES_KEPT
    )
      markbooks.shift();
    audience.narrating(() => {
      if (playedOut && evening.matches > 1 && standings.length > 1)
        audience.tellAll(...eveningScores(evening, 'so far'));
      if (members.host) audience.tell(members.host, this.resultsLink(members.host));
    });
  }

  /** Changes the marks of a match that is over, and all that followed from them. */
  revise(book: Markbook, change: () => void): void {
    const { code, audience, services } = this.#room;
    const { evening, lastMatch } = this.#state;
    const before = standingsIn(book);
    const verdict = verdictOn(book, before);
    change();
    reviewWinners(book);
    Object.assign(book.match, { ranked: false, edition: (book.match.edition ?? 0) + 1 });
    services.custody.write(code, { type: 'result', result: resultIn(book) });
    const after = standingsIn(book);
    if (book.inEvening) reviseEvening(evening, before, after);
    if (lastMatch?.id === book.match.id) {
      lastMatch.standings = placingsIn(book, after);
      if (book.playedOut) lastMatch.words = [verdictOn(book, after)];
      if (book.playedOut && verdictOn(book, after) !== verdict)
        audience.notice(`With the host's changes: ${lastMatch.words[0]}`);
    }
    this.secure();
  }

  /** Nothing that a room says leaves the process until the tick ends, so a result is safe before anyone has heard it. */
  secure(): void {
    const { code, audience, services } = this.#room;
    if (!services.save(code)) audience.tellAll(text(NOT_SAVED, 'warning'));
  }

  /** The scoreboards lose one name, or all. */
  strikeOff(name?: string): void {
    const { evening, markbooks } = this.#state;
    evening.points = evening.points.filter(([each]) => name !== undefined && fold(each) !== fold(name));
    if (name === undefined) evening.matches = 0;
    if (name === undefined) for (const book of markbooks) book.inEvening = false;
    const named = this.#state.lastMatch?.standings.flatMap((each) => each.members ?? each.name) ?? [];
    if (name === undefined || named.some((each) => fold(each) === fold(name))) this.#state.lastMatch = null;
    this.#room.audience.redraw('all');
  }

  /** Their seat in each markbook keeps its points, and loses its name and its words, as in the database. */
  forget(name: string): void {
    for (const { players, ledger } of this.#state.markbooks) {
      for (const [seat, player] of players.entries()) {
        if (player.bot || fold(player.name) !== fold(name)) continue;
        Object.assign(player, { name: FORGOTTEN, keyHash: null });
        for (const line of ledger.lines) if (line[0] === seat) line[3] = '';
        ledger.corrections++;
      }
    }
  }

  #bookOf(live: LiveMatch): Markbook {
    const { openedAt, markbooks } = this.#state;
    return markbookOf(this.#room, live, openedAt, (markbooks.at(-1)?.number ?? 0) + 1);
  }
}
