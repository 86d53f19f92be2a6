// A room in each phase of each mode in the registry, as checkpoints hold it. A new game or phase needs no change here.
import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import { z } from 'zod';
import { Local } from '../../../db/live/local.ts';
import { games } from '../../../server/games/registry.ts';
import { readSetup } from '../../../server/match/setup.ts';
import {
  dealEntry,
  HEADER,
  movesEntry,
  roomEntry,
  SNAPSHOT_FORMAT,
} from '../../../server/rooms/checkpoint/snapshot.ts';
import { freshCode, freshKey } from '../../../server/rooms/codes.ts';
import { emptyRoom, newMember } from '../../../server/rooms/state.ts';
import { loadThinkers, Table } from '../games/table.ts';

const MOST_SEEDS = 20;
const ONLY_PHASE = 'playing';
/** These begin and end within one event, so no snapshot can find a match in one. */
const PASSING = ['shelved'];

function phasesOf(mode) {
  const phases = new Set();
  JSON.stringify(z.toJSONSchema(mode.state, { unrepresentable: 'any' }), (key, schema) => {
    if (key === 'phase' || key === 'name') for (const phase of schema.enum ?? [schema.const]) phases.add(phase);
    return schema;
  });
  phases.delete(undefined);
  return phases.size > 0 ? [...phases] : [ONLY_PHASE];
}

function phaseOf(state) {
  const phase = state.phase ?? state.word?.phase ?? ONLY_PHASE;
  return phase.name ?? phase;
}

/** Who is asked next, and what a bot would type in their place. Null if only time can move the match on. */
function nextMove(table) {
  const seat = table.match.state.barrier.awaitedUntil.findIndex((until) => until !== null);
  return seat < 0 ? null : { seat, line: table.sensibleLine(table.names[seat]) };
}

/** With a move behind it, if there can be one, so that there is something to lose. */
function playUntil(words, names, phase) {
  for (let seed = 1; seed <= MOST_SEEDS; seed++) {
    const table = Table.play(words, names, { seed });
    for (let moves = 0; !table.finished; moves++) {
      if (phaseOf(table.state) === phase && (moves > 0 || phase === 'opening')) return table;
      // In every other match the players fall silent, since some phases come only after misses.
      const move = seed % 2 === 0 && moves >= seed ? null : nextMove(table);
      const before = JSON.stringify(table.state);
      if (move) table.type(names[move.seat], move.line);
      if (!table.finished && JSON.stringify(table.state) === before) table.nextDeadline();
    }
  }
  throw new Error(`${words} never came to ${phase}`);
}

/** The match stands still, with `spareMs` added to whichever clock is running. */
function roomAround(table, code, words, spareMs) {
  const room = emptyRoom(code, readSetup(words).words, false, Date.now());
  room.owner = table.names[0];
  room.members = table.names.map((name, seat) => ({
    ...newMember(name, 'player', null),
    key: freshKey(),
    seat,
    awaySince: 0,
  }));
  room.play = {
    id: randomUUID(),
    startedAt: Date.now(),
    origin: spareMs - table.now,
    stoppedAt: 0,
    pausedBy: null,
    ranked: true,
    record: [],
    vote: null,
    queuedAppeals: [],
    lostAppeals: [],
    match: table.match.state,
  };
  return room;
}

export async function roomsInEveryPhase(spareMs = 0) {
  const modes = games.flatMap((game) => game.modes.map((mode) => ({ mode, words: `${game.name} mode=${mode.name}` })));
  await loadThinkers(modes.map(({ mode }) => mode));
  const rooms = new Map();
  for (const { mode, words } of modes) {
    for (const phase of phasesOf(mode).filter((each) => !PASSING.includes(each))) {
      const code = freshCode(rooms.size, (taken) => rooms.has(taken));
      const table = playUntil(words, [`Ann ${rooms.size}`, `Raj ${rooms.size}`], phase);
      const state = roomAround(table, code, words, spareMs);
      rooms.set(code, { title: `${words}, ${phase}`, state, deal: table.deal, move: nextMove(table) });
    }
  }
  return [...rooms.values()];
}

export function withLocalFile(stateDir, use) {
  const local = Local.open(stateDir, pino({ enabled: false }));
  try {
    return use(local);
  } finally {
    local.close();
  }
}

export function checkpoint(stateDir, rooms) {
  const entries = rooms.flatMap(({ state, deal }) => [
    [roomEntry(state.code), JSON.stringify(state)],
    [dealEntry(state.code), JSON.stringify(deal)],
  ]);
  const header = [HEADER, JSON.stringify({ format: SNAPSHOT_FORMAT, time: 0 })];
  withLocalFile(stateDir, (local) => local.save({ checkpoints: [header, ...entries] }));
}

/** A room's snapshot, with the moves made since. */
export function checkpointed(stateDir, code) {
  const entries = withLocalFile(stateDir, ({ checkpoints }) => checkpoints.load());
  const [room, noted] = [roomEntry(code), movesEntry(code)].map((name) => JSON.parse(entries.get(name) ?? 'null'));
  return room && { ...room, moves: noted?.after === room.snapshots ? noted.moves : [] };
}
