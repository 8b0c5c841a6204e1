import { describe, expect, it } from 'vitest';
import { lookUp } from '../../../src/analysis/players';
import { chooseGames } from '../../../src/collection/insights/choose';
import { finish } from '../../../src/text/steps';
import { annotatedBy, erraticEngine } from '../../analysis/mock-engines';
import { choose, gameText, insightsOf, reviewed, reviewerWith } from './games';

const bare = (text) => text.replace(/ \{.*?\}/g, '');

describe('choosing games', () => {
  it('takes the annotated copy of a game that comes twice, and both of a rematch', () => {
    const [game, rematch] = [gameText(), gameText()];
    const { games, copies } = choose([bare(game), bare(rematch), game]);
    expect([games.map(({ isAnnotated }) => isAnnotated), copies]).toEqual([[true, false], 1]);
  });

  it('takes both sides where no player is named, and the exact name where both fit', () => {
    const sidesIn = (text, player) =>
      finish(chooseGames([{ file: '', line: 1, column: 1, text }], { player, ...lookUp(player, [text]) })).games[0]
        .sides;
    expect(sidesIn('[White "Ister"]\n\n1. e4 e5 *', undefined)).toEqual(['white', 'black']);
    expect(sidesIn('[White "Ister, Vela"]\n[Black "Ister"]\n\n1. e4 e5 *', 'Ister')).toEqual(['black']);
  });

  it('searches a game whose scores stop early', () => {
    expect(choose([gameText().replace(/8\. a4[\s\S]*/, bare)]).games[0].isAnnotated).toBe(false);
  });

  it('reads a game in which only the mistakes have scores, for the side that was judged', async () => {
    const text = await annotatedBy(erraticEngine(), bare(gameText({ result: '0-1' })), {
      evaluations: 'mistakes',
      side: 'white',
    });
    const { games, phases } = await insightsOf([text]);
    expect(text).toContain(`White: ${Math.round(games[0].accuracy)}% accuracy`);
    expect(phases.flatMap(({ moves }) => moves).length).toBe(text.match(/was\s+best/g).length);
    expect(choose([text], 'Dovrik').games[0].isAnnotated).toBe(false);
  });

  it('names the place of a fault, and keeps the moves before it', () => {
    const { games, faults } = choose([
      gameText().replace('9. Re1', '9. Re5'),
      gameText({ tags: { Variant: 'Atomic' } }),
    ]);
    expect(games).toHaveLength(1);
    expect(faults).toMatchObject([
      { line: 22, column: 4, isError: true },
      { message: expect.stringContaining('Atomic'), isError: false },
    ]);
  });
});

it("the review behind one player's insights holds the opponent's errors too, for the board to show", async () => {
  const [{ searched }] = await reviewed(choose([bare(gameText())]).games, reviewerWith(erraticEngine()));
  const blamed = searched.moves.flatMap(({ verdict, reason, color }) => (verdict && reason ? color : []));
  expect(new Set(blamed)).toEqual(new Set(['white', 'black']));
});
