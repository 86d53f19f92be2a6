/** The sessions' side of mending. Sessions whose room may have missed them, or been missed, ask to be taken back in. */
import { Refusal } from '../../protocol/refusal.ts';
import { text } from '../../protocol/wire/messages.ts';
import { regainRoom } from '../session/entering.ts';
import type { Session } from '../session/session.ts';
import type { Copies } from './copies.ts';
import type { Homes } from './homes.ts';
import type { NodeParts } from './parts.ts';

const MOVED =
  'The server that was running your room has stopped. The room is moving to another, and its clocks stand still meanwhile. Your last move may need making again.';
const CUT_OFF =
  'This server has lost touch with the one that is running your room. Stay connected: I will take you back in.';
const GAVE_WAY =
  'This server was out of touch for a while, and your room has gone on from another. I am taking you there.';

export class Strays {
  readonly #parts: NodeParts;
  readonly #copies: Copies;
  readonly #homes: Homes;
  readonly #strays = new Set<Session>();
  /** Whatever goes wrong meanwhile fails their question, which is then asked again. */
  readonly #returning = new Set<Session>();
  /** Rooms that have been given up on in this tick, with what to tell their players. */
  readonly #lostRooms = new Map<string, string | null>();

  constructor(parts: NodeParts, copies: Copies, homes: Homes) {
    this.#parts = parts;
    this.#copies = copies;
    this.#homes = homes;
    const { lease, channel, services } = parts;
    const loseAll = (news: string | null, node?: number) => {
      for (const [code, home] of [...homes.known]) if ((node ?? home) === home) this.#lose(code, news);
    };
    copies.onLost = (code) => this.#lose(code, GAVE_WAY);
    homes.on('behind', (code) => this.#lose(code, MOVED));
    lease.on('gone', (node) => loseAll(MOVED, node)).on('lost', () => loseAll(CUT_OFF));
    lease.on('back', () => this.#regain()).on('beat', () => this.#tidy());
    channel.on('gap', (node) => loseAll(null, node));
    channel.on('parcel', (_from, parcel) => {
      const session = parcel.is === 'stranger' && services.registry.withId(parcel.session);
      if (!session || session.state.room !== parcel.code) return;
      this.#strays.add(session);
      this.#regain();
    });
  }

  /** After a handover, sessions must be told again where they stand. Any whose room is not known has strayed. */
  takeUp(): void {
    for (const session of this.#parts.services.registry.all()) {
      const { room } = session.state;
      if (room === null || this.#copies.has(room)) continue;
      if (this.#homes.known.has(room)) session.askRoom({ type: 'prompt' });
      else this.#strays.add(session);
    }
  }

  #lose(code: string, news: string | null): void {
    this.#homes.known.delete(code);
    if (this.#lostRooms.size === 0) queueMicrotask(() => this.#gather());
    this.#lostRooms.set(code, news);
  }

  #gather(): void {
    for (const session of this.#parts.services.registry.all()) {
      const news = this.#lostRooms.get(session.state.room ?? '');
      if (news === undefined) continue;
      this.#strays.add(session);
      if (news !== null) session.tell(text(news, 'warning'));
      if (news !== null && session.state.step.at === 'room')
        session.tell({ type: 'prompt', text: 'Waiting for your room' });
    }
    this.#lostRooms.clear();
    this.#regain();
  }

  #regain(): void {
    if (!this.#parts.lease.inTouch) return;
    for (const session of [...this.#strays]) {
      this.#strays.delete(session);
      if (!this.#returning.has(session)) void session.attempt(() => this.#takeBack(session));
    }
  }

  async #takeBack(session: Session): Promise<void> {
    this.#returning.add(session);
    try {
      await regainRoom(session);
      this.#strays.delete(session);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#strays.add(session);
    } finally {
      this.#returning.delete(session);
    }
  }

  #tidy(): void {
    this.#regain();
    if (this.#homes.known.size === 0) return;
    const wanted = new Set(this.#parts.services.registry.all().map(({ state }) => state.room));
    for (const code of this.#homes.known.keys()) if (!wanted.has(code)) this.#homes.known.delete(code);
  }
}
