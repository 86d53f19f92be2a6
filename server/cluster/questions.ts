/** Asking another node something, and answering it. A node asks itself by a direct call. */
import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import type { Channel } from './channel.ts';
import { type Lease, OutOfReach } from './lease.ts';
import { type Answer, type Answerers, type Given, type Parcel, QUESTIONS, type Question } from './parcels.ts';

/** Longer than a lease, so that a question to a dead node ends in knowing that it is. */
const PATIENCE_MS = 8000;
/** When all are asked, one that is frozen is not waited for. */
const ROLL_PATIENCE_MS = 1500;

interface Asked {
  node: number;
  settle(reply: { answer?: unknown } | Error): void;
}

export class Questions {
  readonly #channel: Channel;
  readonly #lease: Lease;
  readonly #log: Logger;
  readonly #answerers: Answerers = {};
  readonly #asked = new Map<string, Asked>();
  readonly #unanswered = new Set<{ from: number; id: string }>();
  /** An answer to a predecessor's question must not be taken for one to this process's. */
  readonly #mark = randomBytes(3).toString('base64url');
  #count = 0;

  constructor(channel: Channel, lease: Lease, log: Logger) {
    this.#channel = channel;
    this.#lease = lease;
    this.#log = log;
    const giveUpOn = (node?: number) => {
      for (const asked of [...this.#asked.values()])
        if ((node ?? asked.node) === asked.node) asked.settle(new OutOfReach());
    };
    lease.on('lost', giveUpOn).on('gone', giveUpOn);
    channel.on('gap', giveUpOn).on('parcel', (from, parcel) => this.#receive(from, parcel));
  }

  /** One that throws `OutOfReach` has the asker try again. */
  answerWith(answerers: Answerers): void {
    Object.assign(this.#answerers, answerers);
  }

  /** Throws `OutOfReach` if no answer can be had. The question may still have been acted on. */
  async ask<Name extends Question>(
    node: number,
    name: Name,
    given: Given<Name>,
    patience = PATIENCE_MS,
  ): Promise<Answer<Name>> {
    if (node === this.#lease.node) return (await this.#answer(name, given)) as Answer<Name>;
    if (!this.#lease.inTouch) throw new OutOfReach();
    const id = this.#mark + ++this.#count;
    this.#lease.expect(node);
    this.#channel.post(node, { is: 'question', id, name, given });
    const answer = await new Promise((resolve, reject) => {
      const settle: Asked['settle'] = (reply) => {
        clearTimeout(timer);
        this.#asked.delete(id);
        if (reply instanceof Error) reject(reply);
        else resolve(reply.answer);
      };
      const timer = setTimeout(() => settle(new OutOfReach()), patience).unref();
      this.#asked.set(id, { node, settle });
    });
    return QUESTIONS[name].answer.parse(answer) as Answer<Name>;
  }

  /** The answers of those that give one, in the same order whichever node asks. */
  async askAll<Name extends Question>(name: Name, given: Given<Name>): Promise<Answer<Name>[]> {
    const nodes = [this.#lease.node, ...this.#lease.others()].sort((a, b) => a - b);
    const answers = nodes.map((node) =>
      this.ask(node, name, given, ROLL_PATIENCE_MS).then((answer) => [answer], or([])),
    );
    return ([] as Answer<Name>[]).concat(...(await Promise.all(answers)));
  }

  /** This process is handing over, and will not finish its answers. */
  passBack(): void {
    for (const { from, id } of this.#unanswered) this.#channel.post(from, { is: 'no answer', id, why: 'again' });
  }

  #answer(name: Question, given: unknown[]): unknown {
    const answerer = this.#answerers[name];
    if (!answerer) throw new Error(`Nothing answers "${name}"`);
    return Reflect.apply(answerer, undefined, given);
  }

  #receive(from: number, parcel: Parcel): void {
    if (parcel.is === 'question') void this.#reply(from, parcel);
    if (parcel.is === 'answer') this.#asked.get(parcel.id)?.settle(parcel);
    if (parcel.is === 'no answer')
      this.#asked
        .get(parcel.id)
        ?.settle(parcel.why === 'again' ? new OutOfReach() : new Error(`Node ${from} met a fault`));
  }

  async #reply(from: number, { id, name, given }: Extract<Parcel, { is: 'question' }>): Promise<void> {
    const asker = { from, id };
    this.#unanswered.add(asker);
    try {
      if (!isQuestion(name)) return this.#channel.post(from, { is: 'no answer', id, why: 'fault' });
      // A later release may give more.
      const known = given.slice(0, QUESTIONS[name].given.def.items.length);
      this.#channel.post(from, {
        is: 'answer',
        id,
        answer: await this.#answer(name, QUESTIONS[name].given.parse(known)),
      });
    } catch (error) {
      const why = error instanceof OutOfReach ? 'again' : 'fault';
      if (why === 'fault') this.#log.error({ err: error, from, question: name }, 'fault in answering another node');
      this.#channel.post(from, { is: 'no answer', id, why });
    } finally {
      this.#unanswered.delete(asker);
    }
  }
}

function isQuestion(name: string): name is Question {
  return Object.hasOwn(QUESTIONS, name);
}

/** For `catch`: what to make do with if the other nodes are out of reach. */
export function or<const Value>(fallback: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof OutOfReach) return fallback;
    throw error;
  };
}
