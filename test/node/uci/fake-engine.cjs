// A UCI engine with one fault, named by its first argument. Its only good move is 1. e4.
// With FAKE_ENGINE_PIDS set it adds its process id to that file.
const { appendFileSync } = require('node:fs');
const { createInterface } = require('node:readline');

const fault = process.argv[2];
const say = (...lines) => process.stdout.write(`${lines.join('\n')}\n`);
const info = (depth, cp, rest = 'pv e2e4') => `info depth ${depth} nodes ${depth * 100} score cp ${cp} ${rest}`;
const babble = (text) => setInterval(() => process.stdout.write(text.repeat(5000)), 1);

let position = '';
const answersToGo = {
  none: () => say(info(1, 20), 'bestmove e2e4'),
  crash: () => process.stderr.write('out of memory\n', () => process.exit(3)),
  illegal: () => say(info(1, 20), 'bestmove e2e5'),
  'illegal-line': () => say(info(1, 20, 'pv e2e5'), 'bestmove e2e4'),
  'bad-tail': () => say(info(1, 20, 'pv e2e4 e7e5 e4e5 g8f6'), 'bestmove e2e4'),
  scoreless: () => say('bestmove e2e4'),
  bounds: () =>
    say(info(1, 20), info(2, 900, 'lowerbound pv d2d4'), info(2, -900, 'upperbound pv e2e4'), 'bestmove e2e4'),
  'last-bound': () => say(info(1, 20), info(2, 90, 'lowerbound pv d2d4'), 'bestmove d2d4'),
  'falling-depth': () => say(info(5, 20), 'info depth 4 nodes 900 score cp 35 pv d2d4 d7d5', 'bestmove d2d4'),
  'unannounced-move': () => say(info(1, 20), 'bestmove d2d4'),
  chatter: () => setInterval(say, 5, 'info string thinking'),
  'bad-network': () => process.stdout.write('info string ERROR: nn.bin \x1b[2Jwas not loaded\n', () => process.exit(1)),
  fussy: () =>
    position.includes(' w KQkq')
      ? answersToGo.none()
      : process.stdout.write('Unsupported position\n', () => process.exit(1)),
  leela: (line) => say(`info depth 1 nodes 1 score cp ${/nodes (\d+)/.exec(line)[1]} pv e2e4`, 'bestmove e2e4'),
  'slow-start': () => answersToGo.none(),
  'babble-in-search': () => babble('hello\n'),
  'hang-in-search': () => {},
  deaf: () => say(info(1, 20)),
  'late-move': () => say(info(1, 20)),
  'no-limits': () => say(...[1, 2, 3, 4, 5].map((depth) => info(depth, depth))),
};

if (process.env.FAKE_ENGINE_PIDS) appendFileSync(process.env.FAKE_ENGINE_PIDS, `${process.pid}\n`);
if (fault === 'babble') babble('hello\n');
if (fault === 'endless-line') babble('hello ');
// Neither "quit" nor the end of its input stops it.
setInterval(() => {}, 1000);

createInterface({ input: process.stdin }).on('line', (line) => {
  if (!answersToGo[fault]) return;
  if (line.startsWith('position')) position = line;
  if (line === 'uci' && fault === 'leela') say('option name WeightsFile type string default <autodiscover>');
  if (line === 'uci') say('id name Fake 1.0', 'option name Skill Level type spin default 1 min 0 max 20', 'uciok');
  if (line === 'isready') setTimeout(say, fault === 'slow-start' ? 2500 : 0, 'readyok');
  if (line.startsWith('go')) answersToGo[fault](line);
  if (line === 'stop' && fault === 'no-limits') say('bestmove e2e4');
  if (line === 'stop' && fault === 'late-move') setTimeout(say, 50, info(2, 30), 'bestmove e2e4', 'bestmove a1a1');
  if (line === 'quit' && fault !== 'deaf') process.exit();
});
