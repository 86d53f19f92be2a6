import { Chess } from 'chess.js';
import t from 'tap';
import { chess } from '../../../../server/games/chess/chess.ts';
import { Mailbox } from '../../../../server/games/chess/mailbox.ts';
import think from '../../../../server/games/chess/thinker.ts';
import { loadThinkers, SPECTATOR, Table } from '../table.ts';
import { OPERA_GAME, OPERA_MATE } from './opera-game.ts';

await loadThinkers(chess.modes);

const game = (options = '', players = ['Ann', 'Raj']) => Table.play(`chess ${options}`.trim(), players);
const from = (fen, players?) =>
  game('', players).copy((state) => Object.assign(state.game.sheet, { fen, positions: [] }));
const closing = (table) => table.match.state.outcome?.closing;
const boardFor = (table, name) => table.match.view(table.seat(name)).find(({ type }) => type === 'grid');

/** Ann has White. */
function play(table, moves) {
  for (const move of moves.split(' ')) table.type(table.state.sheet.fen.includes(' w ') ? 'Ann' : 'Raj', move);
  return table;
}

function reply(table, line) {
  table.heard('Ann');
  table.type('Ann', line);
  return table.heard('Ann');
}

t.test('a game ends in checkmate, a win scores 1, and its PGN loads in another program', async (t) => {
  const table = game('', ['Ann', 'Raj']);
  play(table, OPERA_GAME.slice(0, -1).join(' ')).heard(SPECTATOR);
  play(table, 'Rd8');
  t.same([table.score('Ann'), table.score('Raj'), table.winners], [1, 0, ['Ann']]);
  t.equal(closing(table), 'Ann wins by checkmate.');
  const loaded = new Chess();
  loaded.loadPgn(table.heard(SPECTATOR).replace(/^[^[]*/, ''));
  t.match(loaded.fen(), OPERA_MATE);
  t.match(loaded.getHeaders(), { White: 'Ann', Black: 'Raj', Result: '1-0' });
});

t.test('a name stays text in the PGN', async (t) => {
  const table = game('', ['A"]\\', 'Raj']);
  table.type('Raj', 'resign');
  t.match(table.heard('Raj'), '[White "A\\"]\\\\"]');
});

t.test('the owner has White unless color= says otherwise', async (t) => {
  t.match(game().prompt('Ann'), { text: 'Your move', ms: 600_000 });
  t.match(game('color=black').prompt('Ann'), { text: 'Raj to move' });
  const whites = [1, 2, 3, 4, 5, 6, 7, 8].map(
    (seed) => Table.play('chess color=random', ['Ann', 'Raj'], { seed }).state.white,
  );
  t.same(new Set(whites), new Set([0, 1]));
});

t.test("the board is drawn from the player's side, with the last move marked", async (t) => {
  const table = play(game(), 'e4');
  const [white, black] = ['Ann', 'Raj'].map((name) => boardFor(table, name));
  t.match(white.rows[7][4], { text: '♔', ascii: 'K', spoken: 'white king', send: 'e1' });
  t.match(black.rows[7][3], { text: '♚', ascii: 'k', send: 'e8' });
  t.same([black.top[0], black.side[0], boardFor(table, SPECTATOR)], ['h', '1', white]);
  t.same(
    white.rows.flat().flatMap(({ mark, send }) => (mark === undefined ? [] : [send])),
    ['e4', 'e2'],
  );
  t.match(
    white.spoken[0],
    'White: king e1; queen d1; rooks a1, h1; bishops c1, f1; knights b1, g1; pawns a2, b2, c2, d2, e4',
  );
});

t.test('a move may be typed in many ways, and case matters only between a bishop and the b-pawn', async (t) => {
  for (const line of ['Nf3', 'nf3', 'NF3', 'g1f3', 'g1 f3', 'G1-F3', 'Ng1f3', 'g1 to f3', 'Nf3!']) {
    t.match(reply(game(), line), '1. Nf3  Ann: knight g1 to f3.', line);
  }
  t.match(reply(game(), 'B4'), '1. b4');
  t.match(reply(game(), 'B1c3'), '1. Nc3');
  t.match(reply(play(game(), 'e4 e5'), 'bc4'), '2. Bc4');
  const both = '4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1';
  t.match(reply(from(both), 'bxc3'), 'pawn b2 takes pawn on c3');
  t.match(reply(from(both), 'Bxc3'), 'bishop d2 takes pawn on c3');
});

t.test('an illegal move is explained, and changes nothing', async (t) => {
  const start = new Chess().fen();
  for (const [fen, line, why] of [
    [start, 'hello', '"hello" is not a move'],
    [start, '--', 'is not a move'],
    [start, 'e5', 'The pawn on e2 cannot go to e5. It can go to e3 and e4.'],
    [start, 'e7 e5', 'You have no piece on e7.'],
    [start, 'Nd2', 'Your own pawn is on d2.'],
    [start, 'Nd4', 'None of your knights can go to d4.'],
    [start, 'Qh5', 'The queen on d1 cannot go to h5. It has no move just now.'],
    [start, 'O-O', 'a piece stands between'],
    ['4k3/8/8/8/8/5N2/8/1N2K3 w - - 0 1', 'Nd2', 'Which knight? Type Nfd2 or Nbd2.'],
    ['4k3/8/8/b7/8/8/3P4/4K3 w - - 0 1', 'd4', 'That would expose your king to check.'],
    ['4k3/8/8/b7/8/8/8/4K1N1 w - - 0 1', 'Nf3', 'You are in check'],
    ['4k3/8/8/b7/8/8/8/4K1N1 w - - 0 1', 'Kd2', 'Your king would be in check on d2.'],
    ['4kr2/8/8/8/8/8/8/R3K2R w K - 0 1', 'e1 g1', 'out of check, through it or into it'],
    ['4kr2/8/8/8/8/8/8/R3K2R w K - 0 1', '0-0-0', 'the king or that rook has moved'],
  ]) {
    const table = from(fen);
    t.match(reply(table, line), why);
    t.equal(table.state.sheet.fen, fen);
  }
  t.match(reply(play(game(), 'e4'), 'd4'), "It is Raj's move");
});

t.test('castling moves the rook too, however it is asked for', async (t) => {
  for (const line of ['O-O', '0-0', 'oo', 'e1 g1', 'e1 h1', 'Kg1']) {
    const table = from('r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1');
    table.type('Ann', line);
    table.type('Raj', 'o-o-o');
    t.match(table.state.sheet.fen, '2kr4/8/8/8/8/8/8/5RK1 w -', line);
  }
});

t.test('en passant is open for one move only', async (t) => {
  const table = play(game(), 'e4 a6 e5 d5');
  const taken = table.copy();
  t.match(reply(taken, 'exd6'), 'takes en passant on d6');
  t.match(taken.state.sheet.fen, '/p2P4/8/');
  t.match(reply(play(table, 'h3 h6'), 'exd6'), 'The pawn on e5 cannot go to d6');
});

t.test('a tapped promotion makes a queen, and the other pieces have buttons', async (t) => {
  const table = from('7k/P6p/8/8/8/8/8/K7 w - - 0 1');
  const buttons = table.match.prompt(0).choices.map(({ send }) => send);
  t.same(buttons.slice(0, 3), ['a8=N', 'a8=B', 'a8=R+']);
  t.match(reply(table.copy(), 'a7 a8'), 'becomes a queen. Check!');
  t.match(reply(table.copy(), buttons[0]), 'becomes a knight');
  t.match(reply(table.copy(), 'a7a8r'), 'becomes a rook');
});

t.test('stalemate, bare kings and fifty quiet moves are draws, worth a half', async (t) => {
  const table = play(from('7k/8/8/6Q1/8/8/8/K7 w - - 0 1'), 'Qg6');
  t.same([closing(table), table.score('Ann'), table.score('Raj')], ['A draw by stalemate.', 0.5, 0.5]);
  t.match(closing(play(from('7k/8/8/8/8/8/p7/K7 w - - 0 1'), 'Ka2')), 'too few pieces');
  t.match(closing(play(from('7k/8/8/8/8/8/R7/K7 w - - 99 80'), 'Rb2')), 'fifty-move rule');
});

t.test('the third repetition is a draw, also across a handover', async (t) => {
  let table = game();
  for (const move of 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1'.split(' ')) table = play(table, move).copy();
  t.notOk(table.finished);
  t.equal(closing(play(table, 'Ng8')), 'A draw by repetition.');
});

t.test('each side has its own clock, with an increment, and a fallen flag loses', async (t) => {
  const table = game('clock=1+5');
  table.wait(20_000);
  play(table, 'e4').wait(3000);
  t.match(play(table, 'e5').view('Ann'), 'White | Ann | 0:45\nBlack | Raj | 1:02');
  table.drop('Ann');
  table.wait(44_999);
  t.notOk(table.finished, 'a dropped player keeps all their time');
  table.wait(1);
  t.same([closing(table), table.winners], ['Raj wins on time.', ['Raj']]);
});

t.test('a flag that falls against a lone king is a draw', async (t) => {
  const table = from('7k/8/8/8/8/8/R7/K7 w - - 0 1');
  table.waitUntil();
  t.match(closing(table), 'A draw on time');
});

t.test('extra time stretches a clock, seconds= limits a move, and a bad clock is refused', async (t) => {
  t.equal(game('clock=0.5', [{ name: 'Ann', extra: 2 }, 'Raj']).prompt('Ann').ms, 60_000);
  const granted = game('clock=1').copy((state) => Object.assign(state.players[0], { extra: 2 }));
  granted.waitUntil();
  t.equal(granted.now, 120_000);
  t.equal(game('seconds=20').prompt('Ann').ms, 20_000);
  for (const clock of ['0', 'soon', '999', '5+']) t.throws(() => game(`clock=${clock}`), /clock must be minutes/);
});

t.test('resigning and leaving both lose', async (t) => {
  t.equal(closing(play(game(), 'e4 resign')), 'Ann wins by resignation.');
  const table = game();
  table.leave('Raj');
  t.equal(closing(play(table, 'e4')), 'Ann wins by forfeit.');
});

t.test('a draw needs both players; an offer lapses with the reply, and cannot be repeated to pester', async (t) => {
  const table = play(game(), 'draw');
  t.match(reply(table, 'accept'), 'There is no offer');
  table.type('Raj', 'decline');
  t.match(reply(table, 'draw'), 'You have asked that already');
  play(table, 'e4 draw e5');
  t.match(table.prompt('Ann').text, 'Draw: "accept" or "decline", or move');
  t.equal(closing(play(table.copy(), 'accept')), 'A draw by agreement.');
  t.match(reply(play(table, 'Nf3'), 'accept'), 'There is no offer');
});

t.test("a takeback undoes the asker's last move, and any reply to it", async (t) => {
  const table = game();
  t.match(reply(table, 'takeback'), 'You have no move to take back');
  play(table, 'e4 e5 Qh5 Nc6 takeback');
  table.type('Raj', 'yes');
  t.match(reply(table, 'moves'), /So far: 1. e4 e5\nYou can play: .* Nf3/);
  play(table, 'Nf3').type('Ann', 'takeback');
  table.type('Raj', 'accept');
  t.same(table.state.sheet, play(game(), 'e4 e5').state.sheet);
});

t.test('over several games the players change sides', async (t) => {
  const table = play(game('rounds=2 pace=fast'), 'resign');
  t.match(table.heard('Ann'), /Raj wins by resignation.\nGame 2 of 2 Raj has White/);
  table.type('Raj', 'resign');
  t.same([table.winners, table.score('Ann'), table.score('Raj')], [[], 1, 1], 'a drawn match is no win');
});

t.test('a bot answers offers, in or out of its turn', async (t) => {
  const against = (bot) => ['Ann', { name: 'Raj', bot }];
  const easy = game('', against('easy'));
  easy.type('Ann', 'draw');
  easy.wait(2000);
  t.match(easy.heard('Ann'), 'Raj declines');
  easy.type('Ann', 'e4', 'takeback');
  easy.wait(10_000);
  t.same(easy.state.sheet.moves, []);

  const hard = game('', against('hard'));
  hard.type('Ann', 'e4', 'takeback');
  hard.wait(10_000);
  t.equal(hard.state.sheet.moves.length, 2);

  const losing = play(from('7k/8/8/8/8/8/R7/K7 w - - 0 1', against('hard')), 'draw');
  losing.wait(2000);
  t.equal(closing(losing), 'A draw by agreement.');
});

t.test('a hard bot mates with a queen or a rook against a lone king', async (t) => {
  for (const fen of ['8/8/8/3k4/8/8/8/Q3K3 w - - 0 1', '8/8/8/3k4/8/8/8/R3K3 w - - 0 1']) {
    const table = from(fen);
    while (!table.finished) play(table, think(JSON.stringify({ ...table.state.sheet, level: 'hard', luck: 0.5 })));
    t.equal(closing(table), 'Ann wins by checkmate.');
  }
});

t.test('a hard bot beats an easy one with either colour', async (t) => {
  for (const color of ['white', 'black']) {
    const table = game(`color=${color}`, [
      { name: 'Hard', bot: 'hard' },
      { name: 'Easy', bot: 'easy' },
    ]);
    table.waitUntil();
    t.equal(closing(table), 'Hard wins by checkmate.');
  }
});

t.test("the bots' board has the moves that chess.js has, but for castling and lesser promotions", async (t) => {
  const named = (square) => 'abcdefgh'[square & 7] + ((square >> 4) + 1);
  const legal = (board) => board.steps().filter((step) => board.after(step, () => 0) !== null);
  const byTheRules = (fen) =>
    new Chess(fen).moves({ verbose: true }).filter(({ san, promotion = 'q' }) => promotion === 'q' && san[0] !== 'O');
  for (const fen of [
    'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1',
    '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1',
    'n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1',
    '4k3/8/8/2KpP3/8/8/8/8 w - d6 0 2',
  ]) {
    const board = new Mailbox(fen);
    const replies = (step) => board.after(step, () => legal(board).length);
    t.same(
      legal(board)
        .map((step) => `${named(step.from)}${named(step.to)} ${replies(step)}`)
        .sort(),
      byTheRules(fen)
        .map(({ from, to, after }) => `${from}${to} ${byTheRules(after).length}`)
        .sort(),
      fen,
    );
  }
});

t.test('each level sees as far as it should', async (t) => {
  const move = (level, fen) => think(JSON.stringify({ fen, positions: [], level, luck: 0.5 }));
  const guardedPawn = '6k1/5ppp/4p3/3p4/8/8/5PPP/3Q2K1 w - - 0 1';
  t.equal(move('easy', guardedPawn), 'd1d5');
  t.not(move('normal', guardedPawn), 'd1d5');
  t.equal(move('easy', '6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1'), 'a1a8', 'mate in one');
  t.equal(move('hard', 'kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1'), 'a1a6', 'mate in two, by giving up the rook');
});

t.test('a bot looks less far while many are waiting to think', async (t) => {
  const move = (fen, waiting) => think(JSON.stringify({ fen, positions: [], level: 'hard', luck: 0.5 }), waiting);
  const mateInTwo = 'kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1';
  t.equal(move(mateInTwo, 7), 'a1a6');
  t.not(move(mateInTwo, 200), 'a1a6');
  t.not(move('6k1/5ppp/4p3/3p4/8/8/5PPP/3Q2K1 w - - 0 1', 200), 'd1d5', 'but still sees a recapture');
});
