/**
 * Every rejoin key that is good. A key is given under the password that its name has then, or under none, and stops
 * opening the name once that has changed.
 */

import type { Records } from '../../db/records.ts';
import type { HeldPlace } from './boundary.ts';
import { freshKey, hashKey } from './codes.ts';
import type { Custody } from './custody.ts';
import type { Member, StoredMember } from './state.ts';

export class Keys {
  readonly #records: Pick<Records, 'passwordHash'>;
  readonly #keyed: Custody['keyed'];
  readonly #holders = new Map<string, { code: string; member: Member }>();

  constructor(records: Pick<Records, 'passwordHash'>, keyed: Custody['keyed'] = () => {}) {
    this.#records = records;
    this.#keyed = keyed;
  }

  /** Any key that the member had is void. */
  issue(code: string, member: StoredMember): void {
    this.withdraw(member);
    member.key = freshKey();
    member.mark = this.#passwordMark(member.name);
    this.enter(code, member);
    this.#keyed(code, member.name, member.key, true);
  }

  enter(code: string, member: StoredMember): void {
    if (member.key === null) return;
    // The first release noted no mark. Whoever was in their place then held its name.
    if (member.session !== null) member.mark ??= this.#passwordMark(member.name);
    this.#holders.set(member.key, { code, member });
  }

  withdraw({ key, name }: Member): void {
    const code = this.#holders.get(key ?? '')?.code;
    if (key === null || code === undefined) return;
    this.#holders.delete(key);
    this.#keyed(code, name, key, false);
  }

  find(key: string): HeldPlace | null {
    const { code, member } = this.#holders.get(key) ?? {};
    return code && member
      ? { code, name: member.name, opensName: this.isCurrent(member), session: member.session }
      : null;
  }

  /** The key was given under the password that the name has now, if it has one. */
  isCurrent({ name, mark }: Member): boolean {
    const current = this.#passwordMark(name);
    return current === '' || current === mark;
  }

  belongsToPassword(member: Member): boolean {
    return member.mark === null || this.isCurrent(member);
  }

  /** Tells one password of a name from another, and is empty for none. */
  #passwordMark(name: string): string {
    const hash = this.#records.passwordHash(name);
    return hash === null ? '' : hashKey(hash);
  }
}
