/**
 * The room hears appeals one at a time, and the game says what is claimed and puts it right. Match time stops from the
 * moment that a player starts one. No vote opens while anyone is still wording theirs, so a line is never taken for both.
 */
import { randomUUID } from 'node:crypto';
import { questionIn } from '../../protocol/questions/deal.ts';
import type { Question } from '../../protocol/questions/questions.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { type Prompt, text, type Wording } from '../../protocol/wire/messages.ts';
import { displayAnswer, plainForm } from '../judge/judge.ts';
import type { Match } from '../match/match.ts';
import * as barrier from '../rounds/barrier.ts';
import type { Claim, FollowUp } from '../rounds/game.ts';
import type { Seat } from '../rounds/stage.ts';
import type { RoomParts } from './parts.ts';
import type { Member, PlayState, Vote } from './state.ts';

const VOTE_MS = 15_000;
const DRAFT_MS = 20_000;
/** A host is waited for, for as long as the room lasts. */
const HOSTS_VOTE_MS = 7 * 24 * 60 * 60_000;
/** So that one player cannot keep a room voting all evening. */
const MOST_LOST_APPEALS = 3;
const MOST_QUEUED_EACH = 5;

const CANCEL = { label: 'Cancel', send: '' };
const BALLOT = [
  { label: 'Yes, it counts', send: 'yes' },
  { label: 'No', send: 'no' },
];

type Own = Pick<PlayState, 'vote' | 'queuedAppeals' | 'draftAppeals' | 'lostAppeals'>;
type Uphold = (seat: Seat, claim: Claim, wasVotedOn: boolean) => void;

export class Appeals {
  readonly #state: Own;
  readonly #room: RoomParts;
  readonly #match: Match;
  readonly #uphold: Uphold;

  constructor(state: Own, room: RoomParts, match: Match, uphold: Uphold) {
    this.#state = state;
    this.#room = room;
    this.#match = match;
    this.#uphold = uphold;
  }

  get doing(): 'voting' | 'wording' | null {
    return this.#state.vote ? 'voting' : this.#state.draftAppeals.length > 0 ? 'wording' : null;
  }

  get deadline(): number {
    const { vote, draftAppeals } = this.#state;
    const voting = (vote && barrier.nextDeadline(vote.barrier)) ?? Number.POSITIVE_INFINITY;
    return Math.min(voting, ...draftAppeals.map(({ until }) => until));
  }

  /** What is being voted on. A class's television does not say whose answer it is. */
  noticeFor({ role }: Member): string | null {
    const { vote } = this.#state;
    if (!vote) return null;
    const claimed = answerClaimed(questionIn(this.#match.fixture.deal, vote.question), vote.slot).toUpperCase();
    const isUnnamed = role === 'screen' && this.#room.members.host;
    return `${isUnnamed ? 'A player' : this.#match.state.players[vote.seat]?.name} appeals: should "${vote.guess}" count as ${claimed}?`;
  }

  get #now(): number {
    return this.#room.services.clock.now();
  }

  /** What this member is asked, if they are wording an appeal or have a vote to cast. */
  promptFor(member: Member): Prompt | null {
    const { vote } = this.#state;
    const draft = this.#draftOf(member);
    const next = draft && this.#claim(draft.seat, draft.words);
    if (draft && typeof next === 'object' && 'ask' in next) {
      const choices = [...next.choices, CANCEL];
      return {
        type: 'prompt',
        text: `${next.ask} (Enter cancels)`,
        label: next.ask,
        ms: draft.until - this.#now,
        choices,
      };
    }
    const until = vote && barrier.deadlineOf(vote.barrier, vote.voters.indexOf(member.name));
    if (until === null) return null;
    const clock = member.role === 'host' ? {} : { ms: until - this.#now };
    return { type: 'prompt', text: 'Should it count? yes or no', ...clock, choices: BALLOT };
  }

  make(member: Member, words: string): void {
    const { seat } = member;
    if (seat === null) throw new Refusal('You have no seat in this match.');
    const state = this.#state;
    const claim = this.#claim(seat, words);
    if (claim instanceof Refusal) throw claim;
    const waiting = state.queuedAppeals.filter((each) => each.seat === seat).length;
    if (waiting >= MOST_QUEUED_EACH) throw new Refusal('Your other appeals are still waiting to be heard.');

    const until = this.#draftOf(member)?.until ?? this.#now + DRAFT_MS * member.extra;
    state.draftAppeals = state.draftAppeals.filter((draft) => draft.seat !== seat);
    if ('ask' in claim) state.draftAppeals.push({ seat, words, until });
    else state.queuedAppeals.push({ seat, words });
    if (!('ask' in claim) && this.doing) this.#tell(seat, 'Your appeal will be heard after this one.');
    this.#room.audience.refresh(member);
  }

  /** A plain line from someone who has a prompt here. An empty one withdraws an appeal. */
  reply(member: Member, line: string): void {
    const { vote } = this.#state;
    const draft = this.#draftOf(member);
    if (draft && line === '') draft.until = this.#now;
    else if (draft) this.make(member, `${draft.words} ${line}`.trim());
    else if (vote) {
      if (/^(y|yes|yeah|yep|ok|sure)[.!]*$/i.test(line)) vote.yes++;
      else if (/^(n|no|nope|nah)[.!]*$/i.test(line)) vote.no++;
      else throw new Refusal('Type yes or no.');
      barrier.arrive(vote.barrier, vote.voters.indexOf(member.name));
      this.#room.audience.refresh(member);
    }
  }

  rename(from: string, to: string): void {
    const { vote } = this.#state;
    if (vote) vote.voters = vote.voters.map((name) => (name === from ? to : name));
  }

  /** Does all that is due: lets drafts lapse, settles a vote, and opens the next. */
  review(): void {
    const state = this.#state;
    const { members, audience } = this.#room;
    for (const draft of state.draftAppeals) {
      const isThere = (members.inSeat(draft.seat)?.session ?? null) !== null;
      if (isThere && draft.until > this.#now && !(this.#claim(draft.seat, draft.words) instanceof Refusal)) continue;
      state.draftAppeals = state.draftAppeals.filter((each) => each !== draft);
      state.lostAppeals.push({ seat: draft.seat, claim: '' });
      this.#tell(draft.seat, 'Your appeal is withdrawn.');
      audience.refresh('all');
    }
    while (!this.#match.finished && (state.vote ? this.#countVotes(state.vote) : this.#hearNext()))
      audience.refresh('all');
  }

  #draftOf({ seat }: Member): Own['draftAppeals'][number] | undefined {
    return this.#state.draftAppeals.find((draft) => draft.seat === seat);
  }

  #claim(seat: Seat, words: string): Claim | FollowUp | Refusal {
    const claim = this.#match.appeal(seat, words);
    if (typeof claim === 'string' || 'label' in claim) return new Refusal(claim);
    const { lostAppeals } = this.#state;
    const wasRefused = !('ask' in claim) && lostAppeals.some((lost) => lost.claim === nameOf(claim));
    if (wasRefused) return new Refusal('The room has already voted against that.');
    const lost = lostAppeals.filter((each) => each.seat === seat).length;
    return lost < MOST_LOST_APPEALS
      ? claim
      : new Refusal(`${lost} of your appeals have come to nothing, which is all that a match allows.`);
  }

  /** A queued appeal is read afresh, since a ruling before it may have settled it. False if none can be taken up now. */
  #hearNext(): boolean {
    const next = this.doing ? undefined : this.#state.queuedAppeals.shift();
    if (!next) return false;
    const claim = this.#claim(next.seat, next.words);
    if (claim instanceof Refusal) this.#tell(next.seat, claim.wording);
    else if (!('ask' in claim) && this.#room.members.inSeat(next.seat)) this.#openVote(next.seat, claim);
    return true;
  }

  #openVote(seat: Seat, { question, guess, slot }: Claim): void {
    const { host, all } = this.#room.members;
    const others = all.filter((each) => each.session !== null && each.seat !== null && each.seat !== seat);
    const voters = (host ? [host] : others).map(({ name }) => name);
    const vote = { seat, question: question.id, guess, slot, voters, barrier: barrier.openBarrier(), yes: 0, no: 0 };
    for (const voter of voters.keys())
      barrier.expect(vote.barrier, voter, this.#now + (host ? HOSTS_VOTE_MS : VOTE_MS));
    this.#state.vote = vote;
    for (const member of all) this.#room.audience.tell(member, text(this.noticeFor(member) ?? '', 'host'));
  }

  /** Settles the appeal, and returns true, once each voter has voted, gone or run out of time. A tie fails. */
  #countVotes(vote: Vote): boolean {
    const { members, audience, services } = this.#room;
    const isGone = (voter: number) =>
      !members.host && (members.named(vote.voters[voter] ?? '')?.session ?? null) === null;
    const absent = [...barrier.overdue(vote.barrier, this.#now), ...barrier.awaitedSeats(vote.barrier).filter(isGone)];
    for (const voter of absent) barrier.arrive(vote.barrier, voter);
    if (!barrier.release(vote.barrier, this.#now)) return false;

    const { seat, question, guess, slot, voters, yes, no } = vote;
    const claim = { question: questionIn(this.#match.fixture.deal, question), guess, slot };
    const upheld = voters.length === 0 || yes > no;
    const answer = slot === null ? null : answerClaimed(claim.question, slot);
    services.custody.write(this.#room.code, {
      type: 'appeal',
      id: randomUUID(),
      question,
      answer,
      guess,
      upheld,
      at: services.clock.date(),
    });
    audience.tellAll(text(outcomeOf(vote, claim, upheld), upheld ? 'good' : 'bad'));
    this.#state.vote = null;
    if (upheld) this.#uphold(seat, claim, voters.length > 0);
    else this.#state.lostAppeals.push({ seat, claim: no > 0 ? nameOf(claim) : '' });
    return true;
  }

  #tell(seat: Seat, words: Wording): void {
    const member = this.#room.members.inSeat(seat);
    if (member) this.#room.audience.tell(member, text(words, 'quiet'));
  }
}

function outcomeOf({ voters, yes, no, guess }: Vote, { question, slot }: Claim, upheld: boolean): string {
  const counts = `"${guess}" counts as ${answerClaimed(question, slot).toUpperCase()}.`;
  if (voters.length === 0) return `I'll take your word for it: ${counts} With nobody to vote, this match is unranked.`;
  if (yes + no === 0) return 'Nobody voted, so the ruling stands for now. The appeal can be made again.';
  if (voters.length === 1 && yes + no === 1)
    return upheld ? `${voters[0]} agrees: ${counts}` : `${voters[0]} says no, so the ruling stands.`;
  return upheld ? `The room agrees, ${yes} to ${no}: ${counts}` : `The ruling stands: ${yes} for, ${no} against.`;
}

function answerClaimed(question: Question, slot: number | null): string {
  if ('answers' in question) return question.answers[slot ?? 0]?.text ?? '';
  return 'answer' in question ? displayAnswer(question.answer) : question.word;
}

function nameOf({ question, guess, slot }: Claim): string {
  return `${question.id} ${slot} ${plainForm(guess)}`;
}
