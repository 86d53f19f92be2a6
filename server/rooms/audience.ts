/** A room's members as listeners. Every message leaves the room through here. */
import type { Deal } from '../../protocol/questions/deal.ts';
import { type Message, text } from '../../protocol/wire/messages.ts';
import type { Delivery, SessionId, Sessions } from './boundary.ts';
import { maskedMessage } from './masking.ts';
import type { Members } from './members.ts';
import type { Member } from './state.ts';

export class Audience {
  /** The questions in play, whose own words are not masked. */
  deal: Deal | undefined;
  readonly #code: string;
  readonly #members: Members;
  readonly #sessions: Sessions;
  readonly #publicUrl: () => string | null;
  readonly #ownWords = () =>
    JSON.stringify([{ ...this.deal, sketches: null }, this.#members.all.map(({ name }) => name)]);
  readonly #shown = new WeakMap<Member, string>();
  /** A broadcast stays one object, so that it is still drawn once for each kind of terminal. */
  readonly #linked = new WeakMap<Message, Message>();
  #stale: Member[] | 'all' = [];
  #isNarrating = false;
  #undrawn: Member[] | 'all' = [];

  constructor(code: string, members: Members, sessions: Sessions, publicUrl: () => string | null) {
    this.#code = code;
    this.#members = members;
    this.#sessions = sessions;
    this.#publicUrl = publicUrl;
  }

  deliver(session: SessionId | null, delivery: Delivery): void {
    if (session !== null) this.#sessions.deliver(session, this.#code, delivery);
  }

  /** Among friends no word is masked, except on a television. */
  send({ session, role, screens }: Member, message: Message): void {
    if (session === null || (message.type === 'cue' && !screens)) return;
    const linked = this.#withLink(message);
    const told = screens && this.#isNarrating ? narrated(linked) : linked;
    if (!told) return;
    const isMasked = this.#members.kind !== 'private' || role === 'screen';
    this.deliver(session, isMasked ? maskedMessage(told, this.#ownWords) : told);
  }

  tell(member: Member, ...messages: Message[]): void {
    for (const message of messages) this.send(member, message);
  }

  /** Each message goes round the whole room before the next, so that it is drawn once for each kind of terminal. */
  tellAll(...messages: Message[]): void {
    for (const message of messages) for (const member of this.#members.all) this.send(member, message);
  }

  /** What is sent meanwhile is on the screen already, for those who draw one. */
  narrating(tell: () => void): void {
    this.#isNarrating = true;
    try {
      tell();
    } finally {
      this.#isNarrating = false;
    }
  }

  notice(words: string): void {
    this.tellAll(text(words, 'notice'));
  }

  /** Their whereabouts and their prompt are sent again, once the room has finished what it is doing. */
  refresh(who: Member | 'all' | undefined): void {
    if (who === 'all') this.#stale = who;
    else if (who && this.#stale !== 'all' && !this.#stale.includes(who)) this.#stale.push(who);
  }

  /** Their screens are worked out again, once the room has finished what it is doing. */
  redraw(members: readonly Member[] | 'all'): void {
    if (members === 'all') this.#undrawn = members;
    else if (this.#undrawn !== 'all') this.#undrawn.push(...members);
  }

  /** A client that has just come has no screen, so it is sent one even if that has not changed. */
  forgetScreen(member: Member): void {
    this.#shown.delete(member);
  }

  /** Sends their screen, if it has changed. */
  draw(member: Member, screen: Message): void {
    const json = JSON.stringify(screen);
    if (json !== this.#shown.get(member)) this.send(member, screen);
    this.#shown.set(member, json);
  }

  takeStale(): readonly Member[] | 'all' {
    const stale = this.#stale;
    if (stale.length > 0) this.#stale = [];
    return stale;
  }

  takeUndrawn(): readonly Member[] {
    const undrawn = this.#undrawn;
    if (undrawn.length > 0) this.#undrawn = [];
    return undrawn === 'all' ? this.#members.all : undrawn;
  }

  /** A game knows a picture's path, but not where the server is. */
  #withLink(message: Message): Message {
    if (message.type !== 'text' || !message.picture) return message;
    const [site, picture] = [this.#publicUrl(), message.picture];
    if (site === null) return message;
    const linked = this.#linked.get(message) ?? { ...message, picture: { ...picture, url: site + picture.src } };
    this.#linked.set(message, linked);
    return linked;
  }
}

/** Pictures are left to the screen, and words are only read aloud, but for those that answer the player or warn them. */
function narrated(message: Message): Message | null {
  if (message.type === 'table' || message.type === 'grid' || message.type === 'art') return null;
  const isShown = message.type === 'text' && (message.reply || message.tone === 'warning' || message.tone === 'chat');
  return !isShown && ['text', 'heading', 'link'].includes(message.type) ? { ...message, narration: true } : message;
}
